import { joinList, plural } from "../../text.ts";
import { code, type Wording } from "./wording.ts";

type Kinds =
  | "flaky-pass"
  | "changed-since-closing"
  | "start-replaced"
  | "state-unwritable"
  | "goal-passed-over"
  | "amendment-approved"
  | "test-broken"
  | "guarded-changed"
  | "suppression-added"
  | "own-tests"
  | "counts-only"
  | "verifier-changed"
  | "left-to-reviewer";

export const NOTES: Wording<Kinds> = {
  "flaky-pass": ({ tests }) => ({
    message: `Possibly flaky: ${joinList(tests.map(code), 3)} failed earlier on the same files, and passed twice now.`,
    fix: "If nothing outside the project has changed meanwhile, make the test reliable.",
  }),
  "changed-since-closing": ({ commit, count }) => ({
    message: `${commit.slice(0, 12)} closed the goal, so its scope is judged there, and its criteria and tests at the tip. Changed since: ${plural(count, "file")}.`,
    fix: null,
  }),
  "start-replaced": ({ commit }) => ({
    message: `The starting commit is gone from the history, so the scope is judged from ${commit.slice(0, 12)}.`,
    fix: null,
  }),
  "state-unwritable": ({ folder }) => ({
    message: `The state folder ${folder} takes no writes, so seals and history may not last.`,
    fix: "Point XDG_STATE_HOME at a writable folder.",
  }),
  "goal-passed-over": ({ path = "" }) => ({
    message: `The goal ${code(path)} is open and does not apply to this branch, so it was not judged.`,
    fix: "If it is this work's goal, run `goalcheck start`. In CI, name it, or the branch in its `Branch:` line.",
  }),
  "amendment-approved": ({ reason, by }) => ({
    message: `The goal was amended, and the lock says that ${by} approved it: ${reason}`,
    fix: "A reviewer reads the amendment in the lock's diff.",
  }),
  "test-broken": ({ command, tests }) => ({
    message: `${code(command)} tolerates failures, but this passed at the freeze and fails now: ${joinList(tests.map(code), 5)}.`,
    fix: "`no new failures` in the criterion would refuse that.",
  }),
  "guarded-changed": ({ isEditable }) => ({
    message: isEditable
      ? "The goal lets these tests or settings change, so no ruling has checked the edit."
      : "These tests or settings have changed, and the change was accepted.",
    fix: null,
  }),
  "suppression-added": ({ marker }) => ({ message: `A new suppression: ${code(marker)}.`, fix: null }),
  "own-tests": ({ command, added, untried }) => ({
    message: [
      added
        ? `${code(command)} rests on ${plural(added, "test")} that the worker wrote.`
        : `${code(command)} rests on the worker's own tests: they did not exist at the freeze.`,
      ...(untried ? [`${plural(untried, "test")} could not be tried on wrong results.`] : []),
    ].join(" "),
    fix: "Read those tests, or run `goalcheck audit`.",
  }),
  "counts-only": ({ command }) => ({
    message: `${code(command)} gives no test names, so it is judged by its counts.`,
    fix: null,
  }),
  "verifier-changed": () => ({
    message: "The branch changes the vendored goalcheck, which judges every branch after the merge.",
    fix: "A reviewer runs `goalcheck install --vendor` with a goalcheck that they trust, and sees that it changes nothing.",
  }),
  "left-to-reviewer": ({ count, decisions = 0 }) => ({
    message: `Left to the reviewer, and not proven: ${[
      ...(count > 0 ? [plural(count, "manual criterion", "manual criteria")] : []),
      ...(decisions > 0 ? [`${plural(decisions, "decision")} of the owner's`] : []),
    ].join(" and ")}.`,
    fix: null,
  }),
};
