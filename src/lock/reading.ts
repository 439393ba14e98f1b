import { sha256 } from "../repo/digest.ts";
import type { Files } from "../repo/files.ts";
import { globMatcher } from "../repo/patterns.ts";
import type { Reading } from "./schema.ts";

/** By path: a file's bytes, one character each, or null where there is no file. */
export type Texts = Map<string, string | null>;

const TICKED_BOX = /\[[xX]\]/g;

/** Stands for everything that a goal was read from. */
export function digestOfSources(files: Files, sources: Pick<Reading, "files" | "globs">): string {
  const contents = sources.files.map((path) => [files.kind(path), sha256(files.read(path) ?? "")]);
  return sha256(JSON.stringify([contents, sources.globs.map((patterns) => files.glob(patterns))]));
}

export function textsOf(files: Files, paths: string[]): Texts {
  const textOf = (bytes: Uint8Array | null): string | null => bytes && Buffer.from(bytes).toString("latin1");
  return new Map(paths.map((path) => [path, textOf(files.read(path))]));
}

export function unticked(files: Files, paths: string[]): Texts {
  return new Map([...textsOf(files, paths)].map(([path, text]) => [path, text?.replace(TICKED_BOX, "[ ]") ?? null]));
}

/** The project with these texts in place of its own. */
export function withTexts(files: Files, texts: Texts): Files {
  const given = [...texts].flatMap(([path, text]) => (text === null ? [] : [path]));
  return {
    ...files,
    read(path: string): Uint8Array | null {
      const text = texts.get(path);
      if (text === undefined) return files.read(path);
      return text === null ? null : Buffer.from(text, "latin1");
    },
    kind(path: string): "file" | "folder" | null {
      const [text, kind] = [texts.get(path), files.kind(path)];
      if (typeof text === "string") return "file";
      return text === null && kind === "file" ? null : kind;
    },
    glob(patterns: string[]): string[] {
      const others = files.glob(patterns).filter((path) => !texts.has(path));
      return [...others, ...given.filter(globMatcher(patterns))].sort();
    },
  };
}
