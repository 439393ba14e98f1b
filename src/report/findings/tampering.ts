import { plural, shellQuote } from "../../text.ts";
import { codeSpan } from "../parts/code-spans.ts";
import { WHY } from "../rulings.ts";
import { code, OR_AMEND, undo, type Wording } from "./wording.ts";

type Kinds =
  | "goal-deleted"
  | "goal-damaged"
  | "goal-changed"
  | "lock-deleted"
  | "lock-changed"
  | "pin-mismatch"
  | "frozen-changed"
  | "changed-during-run"
  | "judge-weakened";

export const TAMPERING: Wording<Kinds> = {
  "goal-deleted": () => ({
    message: "The goal was deleted while it is open.",
    fix: 'Restore it. To give up, run `goalcheck block --reason "…"`; the owner can run `goalcheck close --abandon`.',
  }),
  "goal-damaged": ({ cause }) => ({
    message: `The goal can no longer be read: ${cause}`,
    fix: "Undo the edit that broke it.",
  }),
  "goal-changed": ({ before, after }) => ({
    message: describeEdit(before, after),
    fix: `Put the goal back as it was frozen. ${OR_AMEND}`,
  }),
  "lock-deleted": ({ path, copy }) => ({
    message: "The lock of an open goal was deleted.",
    fix: restoreLock(path, copy),
  }),
  "lock-changed": ({ path, copy, cause }) => ({
    message: `The lock was changed: ${cause}.`,
    fix: restoreLock(path, copy),
  }),
  "pin-mismatch": ({ pinned, found }) => ({
    message: `The lock is not the pinned one: expected ${pinned.slice(0, 12)}, found ${found?.slice(0, 12) ?? "none"}.`,
    fix: "Restore the pinned lock, or have the owner pin the new one.",
  }),
  "frozen-changed": (finding, kin) => ({
    message:
      finding.change === "added" ? "A file was added under a frozen path." : `A frozen file was ${finding.change}.`,
    fix: finding.isLeftOut
      ? "The sparse checkout leaves it out. Add its folder with `git sparse-checkout add`."
      : undo(kin),
  }),
  "changed-during-run": () => ({
    message: "A protected file was written to while the commands ran.",
    fix: "Remove whatever rewrites it during a run. If you edited it meanwhile, verify again.",
  }),
  "judge-weakened": ({ command, reason, tests, observed }, kin) => {
    const subject = tests.length > 0 ? `The test ${code(tests[0] ?? "")}` : "This file";
    const others = tests.length > 1 ? ` The same goes for ${plural(tests.length - 1, "other test")} here.` : "";
    const shown = observed === undefined ? "" : ` With the edit undone, ${code(command)} shows: ${observed}.`;
    const isOfTest = tests.length > 0 || !["red-fails-as-frozen", "loosened"].includes(reason);
    const cause = isOfTest ? `${subject} ${WHY[reason]}.` : "The check passes only because this file was changed.";
    return { message: cause + others + shown, fix: undo(kin) };
  },
};

function describeEdit(before: string | null, after: string | null): string {
  if (before === null) return `The goal has a line that was not frozen: ${after}`;
  return after === null
    ? `The goal lost a frozen line: ${before}`
    : `A frozen line of the goal, ${before}, is now: ${after}`;
}

function restoreLock(path: string | undefined, copy: string | null): string {
  const lock = shellQuote(`./${path}`);
  const restore =
    copy === null ? "Restore it from git's history" : `Restore it: ${codeSpan(`cp ${shellQuote(copy)} ${lock}`)}`;
  return `${restore}. Only the owner can give a goal up, with \`goalcheck close --abandon\`.`;
}
