import type { FindingOf } from "../../policy/findings.ts";
import { joinList } from "../../text.ts";
import { code, type Wording } from "./wording.ts";

type Kinds =
  | "amendment-pending"
  | "lock-differs"
  | "goal-abandoned"
  | "changed-on-main"
  | "second-run-undecided"
  | "flaky-test"
  | "blocked";

const AMEND_AND_APPROVE = 'Run `goalcheck amend --reason "…"`, and the owner decides with `goalcheck approve`.';

const WHY_UNDECIDED: Record<FindingOf<"second-run-undecided">["cause"], string> = {
  "copy-fails": "it does not run in a copy of the project",
  leaks: "a copy of the project would still load this file from the real tree",
  "no-original": "the frozen version of this file is not to be had in this clone",
  "skips-edited": "a test that was skipped then has been rewritten or removed",
  "tests-not-reached": "with the frozen tests it fails before it comes to any test",
};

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
  "second-run-undecided": ({ command, cause }) => ({
    message: `${code(command)} could not be tried as things were at the freeze: ${WHY_UNDECIDED[cause]}.`,
    fix: AMEND_AND_APPROVE,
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
