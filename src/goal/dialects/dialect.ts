import { posix } from "node:path";
import { UserError } from "../../errors.ts";
import { escapeGlob } from "../../repo/patterns.ts";
import type { Block } from "../markdown/blocks.ts";
import { decode } from "../markdown/decode.ts";
import { type Document, readDocument } from "../markdown/document.ts";
import type { Draft, Origin, Part } from "../part.ts";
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

export function readDocumentsIn(origin: Origin, folder: string): Document[] {
  return origin.files.glob([`${escapeGlob(folder)}/*.md`]).flatMap((path) => readOtherDocument(origin, path) ?? []);
}

/** A file that the worker writes freely: that it cannot be read is no fault of the goal. */
export function readNotes(origin: Origin, path: string): Block[] {
  try {
    return readOtherDocument(origin, path)?.blocks ?? [];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

export function asTransient(criterion: Draft): Draft {
  return { ...criterion, isTransient: true };
}
