import type { FindingOf } from "../../policy/findings.ts";
import { joinList, shorten } from "../../text.ts";
import { WHY } from "../rulings.ts";
import { code, type Wording } from "./wording.ts";

type Kinds =
  | "amendment-pending"
  | "lock-differs"
  | "goal-abandoned"
  | "changed-on-main"
  | "test-revised"
  | "second-run-undecided"
  | "green-without-change"
  | "flaky-test"
  | "blocked";

const AMEND_AND_APPROVE = 'Run `goalcheck amend --reason "…"`, and the owner decides with `goalcheck approve`.';

const WHY_UNDECIDED: Record<FindingOf<"second-run-undecided">["cause"], string> = {
  "no-copy": "no copy of the project could be made",
  "copy-fails": "it does not run in a copy of the project",
  leaks: "a copy of the project would still load this file from the real tree",
  "no-original": "the frozen version of this file is not to be had in this clone",
  "skips-edited": "a test that was skipped then has been rewritten or removed",
  "tests-not-reached": "with the frozen tests it fails before it comes to any test",
};

const CURES: Record<FindingOf<"second-run-undecided">["cause"], string> = {
  "no-copy": "Remove the cause.",
  "copy-fails": "Make the command run from any folder.",
  leaks: "Make the tests load the project's code by a relative path.",
  "no-original": "Fetch the commit that holds it, or verify in the clone that froze the goal.",
  "skips-edited": "Switch the test on without rewriting it.",
  "tests-not-reached": "Give each step of the command a criterion of its own.",
};

const NAMES_A_CAUSE = /error|exception|cannot|can't|denied|not found|no such|panic|fatal/i;

/** The lines of an output that most likely say what went wrong. */
export function gistOf(output: string): string {
  const lines = [...new Set(output.split("\n").map((line) => line.replace(/^[#\s]+/, "").trim()))].filter(Boolean);
  const causes = lines.filter((line) => NAMES_A_CAUSE.test(line));
  return shorten((causes.length > 0 ? causes.slice(0, 3) : lines.slice(-3)).join(" · "), 400);
}

export const FOR_THE_OWNER: Wording<Kinds> = {
  "amendment-pending": ({ reason }) => ({
    message: `An amendment waits for the owner: ${reason}`,
    fix: "The owner reviews it with `goalcheck approve`.",
  }),
  "lock-differs": ({ base }) => ({
    message: `The branch's lock differs from the one on ${code(base)}, which rules.`,
    fix: "A reviewer reads the lock's diff. Once that lock is on the base, it is the one that rules.",
  }),
  "goal-abandoned": () => ({
    message: "The goal was abandoned on this branch.",
    fix: "A reviewer confirms that the owner meant to give it up.",
  }),
  "changed-on-main": ({ change }) => ({
    message: `A protected file was ${change} by a commit on the main branch that may be the worker's own.`,
    fix: AMEND_AND_APPROVE,
  }),
  "test-revised": ({ test, reason }) => ({
    message: `${test === null ? "This file" : `The test ${code(test)}`} ${WHY[reason]}.`,
    fix: "Whether the goal calls for that is the owner's decision: `goalcheck approve` shows it before and after.",
  }),
  "second-run-undecided": ({ command, cause, output, remedy }) => ({
    message: `${code(command)} could not be tried as things were at the freeze: ${WHY_UNDECIDED[cause]}.${output ? ` It said: ${gistOf(output)}` : ""}`,
    fix: [remedy ?? CURES[cause], "Or the owner reads the edits, and settles them with `goalcheck approve`."].join(" "),
  }),
  "green-without-change": ({ command, tests }) => ({
    message: `${code(command)} was red at the freeze, and passes with no file changed${tests.length > 0 ? `: ${joinList(tests.map(code), 3)}` : ""}.`,
    fix: "That proves no work. If nothing was left to do, the owner runs `goalcheck close --abandon`.",
  }),
  "flaky-test": ({ tests }) => ({
    message: `Flaky: ${joinList(tests.map(code), 3)} both passed and failed on the same files.`,
    fix: "The owner makes the test reliable, or finds what outside the project it depends on.",
  }),
  blocked: ({ reason }) => ({
    message: `The worker cannot go on: ${reason}`,
    fix: "The owner removes the obstacle and sets the worker going again.",
  }),
};
