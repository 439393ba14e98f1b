/** A read-only view of a project, by paths relative to the repository's root. Pure code reads files only through it. */
export interface Files {
  /** Null when the path is absent, is no regular file, or lies outside the repository. */
  read(path: string): Uint8Array | null;
  kind(path: string): "file" | "folder" | null;
  /** The files that match the globs, sorted. */
  glob(patterns: string[]): string[];
}

export const NO_FILES: Files = { read: () => null, kind: () => null, glob: () => [] };

export function readText(files: Files, path: string): string | null {
  const bytes = files.read(path);
  return bytes && new TextDecoder().decode(bytes);
}
