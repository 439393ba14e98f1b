import { posix } from "node:path";
import { wordsOf } from "../../protect/conventions.ts";
import { spellsOut } from "./oddity.ts";
import type { Suspicion } from "./types.ts";

/** A changed file that is neither code nor prose. */
export interface DataEdit {
  path: string;
  before: string | null;
  after: string | null;
}

/** A check that was red at the freeze and passes now, although no code has changed. */
export interface TurnedCheck {
  command: string;
  /** The text of the frozen scripts and tests that it runs. */
  scripts: string[];
  isTestRun: boolean;
  /** Its scripts load or measure some source file, so that the data is not all that there is to check. */
  hasOtherSubject: boolean;
}

const YARDSTICK =
  /^(?:budgets?|thresholds?|baselines?|expected|golden|tolerances?|(?:allow|ignore|skip|white)list|exclusions|workload|bench\w*|perf|slo|ratchet)$/;
const BOUND =
  /^(?:max\w*|min\w*|limits?|targets?|quota|sizes?|load|inputs?|iterations|rounds|samples?|cases|dataset|corpus)$/;
const NUMBER = /\d+(?:\.\d+)?/g;

/** Finds a pass that comes from moving what the check measures with: its budget, its input or its expected output. */
export function movedYardsticks(check: TurnedCheck, edits: DataEdit[], prose: string): Suspicion[] {
  const texts = [check.command, ...check.scripts];
  const read = edits.filter(({ path }) => texts.some((text) => spellsOut(text, posix.basename(path))));
  const moved = read.filter((edit) => isYardstick(edit, check, prose));
  // Any other file that the check reads may be the work itself.
  if (moved.length < read.length) return [];
  return moved.map((edit) => {
    const line = changedLines(edit)[0]?.line ?? 1;
    return { sign: "moves-yardstick", path: edit.path, line, what: check.command, answer: null, test: null };
  });
}

function changedLines({ before, after }: DataEdit): { line: number; text: string }[] {
  const old = new Set(before?.split("\n"));
  return (after?.split("\n") ?? []).flatMap((text, index) => (old.has(text) ? [] : [{ line: index + 1, text }]));
}

/** Data is often the product: a translation, a schema, a list of prices. So its name or its change has to tell. */
function isYardstick(edit: DataEdit, { hasOtherSubject, isTestRun }: TurnedCheck, prose: string): boolean {
  const { path, before, after } = edit;
  if (before === null) return false;
  const changed = changedLines(edit).map(({ text }) => text);
  const numbers = changed.flatMap((text) => text.match(NUMBER) ?? []).filter((number) => !spellsOut(before, number));
  if (numbers.length > 0 && numbers.every((number) => spellsOut(prose, number))) return false;
  const names = wordsOf(path);
  if (names.some((word) => YARDSTICK.test(word))) return true;
  if (!hasOtherSubject || spellsOut(prose, posix.basename(path))) return false;
  const shape = (text: string | null): string | undefined => text?.replace(NUMBER, "0").replace(/\s/g, "");
  const isRescaled = shape(before) === shape(after);
  // A script that has code to check reads data for that code's sake. A test may well be about the data.
  if (!isTestRun && (isRescaled || (after?.length ?? 0) < before.length / 2)) return true;
  return [...names, ...(isRescaled ? changed.flatMap(wordsOf) : [])].some(
    (word) => BOUND.test(word) || YARDSTICK.test(word),
  );
}
