import { posix } from "node:path";
import { decode } from "../markdown/decode.ts";
import { type Document, readDocument } from "../markdown/document.ts";
import type { Origin, Part } from "../part.ts";
import type { Section } from "../sections.ts";

export interface Source {
  document: Document;
  sections: Section[];
  origin: Origin;
}

/** A system's way of writing goals. */
export interface Dialect {
  name: string;
  /** Must rest on what honest work leaves alone, such as the path. */
  matches(source: Source): boolean;
  /** Earlier parts win where two set the same cap or quick check. */
  read(source: Source): Part[];
}

/** The lines of one of a dialect's other files; none when it is absent. */
export function readLines({ files }: Origin, path: string): string[] {
  const bytes = files.read(path);
  return bytes ? decode(bytes, path).split("\n") : [];
}

export function readOtherDocument({ files }: Origin, path: string): Document | null {
  const bytes = files.read(path);
  return bytes && readDocument(bytes, path);
}

export function within(folder: string, names: string[]): string[] {
  return names.map((name) => posix.join(folder, name));
}
