/** A read-only view of a project, by paths relative to the repository's root. Pure code reads files only through it. */
export interface Files {
  /** Null when the path is absent, is no regular file, or lies outside the repository. */
  read(path: string): Uint8Array | null;
  kind(path: string): "file" | "folder" | null;
  /** The files that match the globs, sorted. */
  glob(patterns: string[]): string[];
  /** Where a file can be found by other spellings than its own: see `spelled`. */
  spell?(path: string): string;
}

export const NO_FILES: Files = { read: () => null, kind: () => null, glob: () => [] };

/** A path as the disk spells it: `Makefile` for `makefile`, on a disk that ignores letter case. */
export function spelled(files: Files, path: string): string {
  return files.spell?.(path) ?? path;
}

export function readText(files: Files, path: string): string | null {
  const bytes = files.read(path);
  return bytes && new TextDecoder().decode(bytes);
}
