import type { ChangeKind, FindingKind, FindingOf } from "../../policy/findings.ts";
import { joinList, shellQuote, shorten } from "../../text.ts";
import { codeSpan } from "../parts/code-spans.ts";

export interface Words {
  message: string;
  fix: string | null;
}

/** A missing entry fails to compile. `kin` are all the goal's findings of the kind, for a fix that covers them all. */
export type Wording<Kinds extends FindingKind> = {
  [Kind in Kinds]: (finding: FindingOf<Kind>, kin: FindingOf<Kind>[]) => Words;
};

export const OR_AMEND = 'If the change is right, propose it with `goalcheck amend --reason "…"`.';

export function code(text: string): string {
  return codeSpan(shorten(text, 160));
}

interface Edit {
  path?: string;
  change: ChangeKind;
  restoreFrom: string | null;
  /** Only a part of the file is protected, and the rest may be honest work. */
  isPart?: boolean;
  tests?: string[];
}

const MOST_PATHS = 8;

/** How to put files back as they were frozen. */
export function undo(all: Edit[]): string {
  const edits = all.slice(0, MOST_PATHS);
  const pathsOf = (test: (edit: Edit) => unknown): string[] => edits.filter(test).map(({ path = "" }) => path);
  const listed = (paths: string[]): string => joinList(paths.map(code), MOST_PATHS);
  const isRestorable = ({ change, restoreFrom, isPart }: Edit): unknown => change !== "added" && !isPart && restoreFrom;
  const restorable = pathsOf(isRestorable);
  const added = pathsOf(({ change, isPart }) => change === "added" && !isPart);
  const parts = pathsOf(({ isPart, tests }) => isPart && !tests?.length);
  const bent = edits.filter(({ isPart, tests }) => isPart && tests?.length);
  const uncommitted = pathsOf(({ change, restoreFrom, isPart }) => change !== "added" && !isPart && !restoreFrom);

  const source = edits.find(isRestorable)?.restoreFrom?.slice(0, 12);
  const restore = `git restore --source=${source} --staged --worktree -- ${restorable.map(shellQuote).join(" ")}`;
  return [
    restorable.length > 0 && `Run ${codeSpan(restore)}.`,
    added.length > 0 && `Remove ${listed(added)}.`,
    parts.length > 0 && `Undo the edit to the tests or the checks' settings in ${listed(parts)}.`,
    ...bent.map(
      ({ path = "", tests = [] }) =>
        `In ${code(path)}, make ${listed(tests)} demand what it did at the freeze, and keep your other edits.`,
    ),
    uncommitted.length > 0 && `Bring back the frozen version of ${listed(uncommitted)}.`,
    all.length > edits.length && "Do the same for the rest.",
    OR_AMEND,
  ]
    .filter(Boolean)
    .join(" ");
}
