import { isSource } from "../protect/file-types.ts";
import type { Rules } from "../protect/rules.ts";
import type { FileId } from "../repo/identity.ts";
import type { Change } from "./changes.ts";

/** What is known of the files that the checks themselves write. */
export interface Outputs {
  /** The paths that they wrote at the freeze. */
  atFreeze: Set<string>;
  /** The versions that later runs left. */
  written: Record<string, FileId | null>;
}

export function isOutput({ path, kind, after }: Change, outputs: Outputs, rules: Rules): boolean {
  if (rules.isListed(path)) return false;
  if (kind === "added" && outputs.atFreeze.has(path)) return true;
  // By the time of a later run the product is the worker's, and could write itself a friendly conftest.py.
  return Object.hasOwn(outputs.written, path) && outputs.written[path] === after && !rules.isLoaded(path);
}

export interface Run {
  before: Change[];
  after: Change[];
  touched: Set<string>;
  /** One of the commands formats or fixes sources. */
  rewritesSources: boolean;
}

/** Adds what one run wrote. A worker's file does not become an output because a formatter passed over it. */
export function withWritesOf({ before, after, touched, rewritesSources }: Run, outputs: Outputs): Outputs {
  const changedBefore = new Set(before.map(({ path }) => path));
  const changedAfter = new Set(after.map(({ path }) => path));
  const isOwnWrite = ({ path, kind }: Change): boolean =>
    touched.has(path) && !(changedBefore.has(path) && (rewritesSources || kind === "removed"));
  const kept = Object.entries(outputs.written).filter(([path]) => changedAfter.has(path));
  const added = after.filter(isOwnWrite).map(({ path, after }) => [path, after] as const);
  return { ...outputs, written: Object.fromEntries([...kept, ...added]) };
}

/** Whether a source, or a file of the starting point, got other content during a run, and not as a known output. */
export function hasShifted({ before, after, rewritesSources }: Run, outputs: Outputs, rules: Rules): boolean {
  const [was, is] = [versionsIn(before), versionsIn(after)];
  const isInput = ({ path, kind }: Change): boolean => kind !== "added" || (was.has(path) && isSource(path));
  const isKnown = (path: string): boolean =>
    outputs.atFreeze.has(path) || Object.hasOwn(outputs.written, path) || rules.isBookkeeping(path);
  const hasMoved = (path: string): boolean => was.get(path) !== is.get(path) && !isKnown(path);
  return !rewritesSources && [...before, ...after].some((change) => isInput(change) && hasMoved(change.path));
}

/** What a run wrote to, but for a formatter's work. That leaves other content, where a swap puts the old one back. */
export function touchedBesidesFormatting({ before, after, touched, rewritesSources }: Run): string[] {
  const [was, is] = [versionsIn(before), versionsIn(after)];
  return [...touched].filter((path) => !rewritesSources || was.get(path) === is.get(path));
}

function versionsIn(changes: Change[]): Map<string, FileId | null> {
  return new Map(changes.map(({ path, after }) => [path, after]));
}
