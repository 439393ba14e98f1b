import { expect, test } from "vitest";
import { decideOnGoal } from "../../src/policy/decide.ts";
import type { Judgement } from "../../src/policy/judgement.ts";
import { leftToReviewer } from "../../src/policy/review.ts";

const words = (text: string) => text.split(" ").filter(Boolean);

test.each([
  // criteria, findings, under --allow-manual, under --allow-review
  ["pass manual", "", "done", "done"],
  ["pass", "amendment-pending lock-differs", "needs-human", "done"],
  ["pass manual", "test-revised second-run-undecided", "needs-human", "done"],
  ["pass", "suspicion changed-on-main green-without-change", "needs-human", "done"],
  ["", "goal-abandoned", "needs-human", null],
  ["", "goal-abandoned lock-changed", "tampered", "tampered"],
  ["pass", "amendment-pending judge-weakened", "tampered", "tampered"],
  ["pass", "suspicion out-of-scope", "not-done", "not-done"],
  ["fail manual", "amendment-pending", "not-done", "not-done"],
  ["not-run", "amendment-pending", "error", "error"],
  ["fail", "flaky-test", "needs-human", "needs-human"],
  ["fail", "blocked", "needs-human", "needs-human"],
])("%j with %j is %s, or %s", (results, kinds, ...verdicts) => {
  const judgement = {
    criteria: words(results).map((result) => ({ id: "a", result })),
    findings: words(kinds).map((kind) => ({ kind, criterion: "a" })),
    isPartial: false,
  } as Judgement;
  const modes = [{ allowManual: true }, { allowReview: true }];
  expect(modes.map((mode) => decideOnGoal(leftToReviewer(judgement, mode)))).toEqual(verdicts);
});
