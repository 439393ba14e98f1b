import { withoutMarks } from "../criteria/marks.ts";
import { fromRoot } from "../lines/paths.ts";
import { type Draft, draft, type Origin, type Part } from "../part.ts";
import { type Reading, readSpecSentence, type SpecCheck, type Voice } from "./sentence.ts";
import { markChecks } from "./unquoted.ts";

/** A task or criterion, and where it stands. */
export interface Entry {
  line: number;
  text: string;
  section: string;
}

/** The words that are frozen. Commands are marked first, since tidying prose would make "check." of "check .". */
export function toWords(written: string): string {
  return withoutMarks(markChecks(written));
}

export function manual({ line, text, section }: Entry, { file }: Origin): Draft {
  return draft({ file, line, text, section });
}

/** A check whose folder lies outside the repository is left to the owner. */
export function runnable(entry: Entry, { command, expectation, folder }: SpecCheck, origin: Origin): Draft {
  const place = folder === null ? origin.folder : fromRoot(folder, origin.folder)?.replace(/\/$/, "");
  if (place === undefined) return manual(entry, origin);
  return { ...manual(entry, origin), command, expectation, folder: place === origin.folder ? null : place };
}

/** The entry's checks, and the entry itself for the owner unless they settle it. */
export function criteriaOf(entry: Entry, { checks, isSettled }: Reading, origin: Origin): Draft[] {
  return [...checks.map((check) => runnable(entry, check, origin)), ...(isSettled ? [] : [manual(entry, origin)])];
}

export function readEntry(entry: Entry, voice: Voice, origin: Origin): Draft[] {
  return criteriaOf(entry, readSpecSentence(entry.text, voice), origin);
}

/** For places where a worker also writes notes: what stood there at the freeze has to stay, and more may be added. */
export function amongNotes(text: string, criteria: Draft[]): Part {
  return { wording: [text], criteria: criteria.map((criterion) => ({ ...criterion, isTransient: true })) };
}

/** What is not read as a criterion is listed by `lint`. */
export function listed({ line, text }: Pick<Entry, "line" | "text">, reason: string, { file }: Origin): Part {
  return { nearMisses: [{ file, line, text, reason }] };
}

export function optional(entry: Entry, origin: Origin): Part {
  return { ...listed(entry, "It is optional, so it does not withhold done.", origin), wording: [entry.text] };
}
