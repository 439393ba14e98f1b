import { posix } from "node:path";
import type { Clause } from "../../expect/clauses.ts";
import { describeEnding } from "../criterion.ts";
import { type Evidence, exitCodeOf, failingTests, testLabel } from "../evidence.ts";
import { assertCopyWorks, type Inquiry, Undecided } from "../experiment.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { isTestRun } from "../test-run.ts";
import type { Comparison } from "./comparison.ts";
import { type Explanation, NOTHING_TO_EXPLAIN } from "./failure.ts";
import { ruleOnCommand, ruleOnEnablingSettings } from "./on-files.ts";
import { type Showing, unmet } from "./showing.ts";
import { failsOnTestQuality } from "./tool-faults.ts";
import { tryWithout } from "./undoing.ts";

/** No frozen test fails. The command may still, on coverage or a comparison of files, or not have reached them all. */
export function* lookBeyondTests(
  facts: CheckFacts,
  edits: Edit[],
  asFrozen: Showing,
  comparison: Comparison,
): Inquiry<Explanation> {
  const { evidence } = asFrozen;
  function* ruleOn(culprits: Edit[], shown: Evidence, observed: string): Inquiry<Explanation> {
    yield* assertCopyWorks(facts);
    const failure = { kind: "fails" as const, evidence: shown, observed, broken: [] };
    return { ...(yield* ruleOnCommand(facts, culprits, failure, comparison)), flaky: [] };
  }

  const settings = edits.filter(({ role }) => role === "setting");
  if (settings.length > 0 && faultIn(facts, evidence) !== null) {
    const { evidence: shown } = yield* tryWithout(facts, settings, { purpose: "frozen-settings", follows: true });
    // The worker's new tests may need the new settings, and then this run says nothing about the old ones.
    if (isTestRun(facts) && failingTests(shown).length > failingTests(facts.first).length) throw notReached(shown);
    const observed = faultIn(facts, shown);
    if (observed !== null) return yield* ruleOn(settings, shown, observed);
    const enabling = settings.filter(({ followed }) => followed !== null);
    if (enabling.length > 0) return { ...NOTHING_TO_EXPLAIN, rulings: yield* ruleOnEnablingSettings(facts, enabling) };
  }

  // In `tests && diff out tests/expected`, the frozen tests pass and an edited file still is what turned red to green.
  // So may a test that an unknown program runs after the known runner has ended.
  const named = new Set(evidence.report?.tests.map(({ file }) => file));
  const isUnheard = ({ role, change }: Edit): boolean =>
    role === "test" && facts.profile.hasUnknownCalls === true && !named.has(change.path);
  const data = edits.filter((edit) => edit.change.before !== null && (edit.role === "data" || isUnheard(edit)));
  const failsAfterTests =
    isTestRun(facts) && asFrozen.kind === "passes" && exitCodeOf(evidence) !== exitCodeOf(facts.first);
  if (failsAfterTests && data.length > 0 && !failsOnTestQuality(evidence)) {
    return yield* ruleOn(data, evidence, describeEnding(evidence.ending));
  }

  if (asFrozen.kind === "unreached" && !firstRunAnswers(facts, edits, asFrozen)) throw notReached(evidence);
  if (restsOnEditedSkips(facts, asFrozen)) throw new Undecided({ cause: "skips-edited" });
  return NOTHING_TO_EXPLAIN;
}

function notReached({ tail }: Evidence): Undecided {
  return new Undecided({ cause: "tests-not-reached", output: tail });
}

function faultIn(facts: CheckFacts, evidence: Evidence): string | null {
  if (isTestRun(facts) && exitCodeOf(evidence) !== exitCodeOf(facts.first)) return describeEnding(evidence.ending);
  return missedFigure(facts, facts.first) === null ? missedFigure(facts, evidence) : null;
}

/** A figure that a run printed and that misses its bound, as coverage does once nothing is left out of it. */
function missedFigure(facts: CheckFacts, evidence: Evidence): string | null {
  const figures = unmet(facts, evidence, (clause) => clause.kind === "number" && clause.source !== "duration");
  return figures.find(({ distance }) => distance !== null)?.observed ?? null;
}

/** The first run answers for the tests that a frozen one did not reach, unless an edit may have swayed them. */
function firstRunAnswers(
  { first }: CheckFacts,
  edits: Edit[],
  { tests, evidence }: Showing & { kind: "unreached" },
): boolean {
  const results = first.report?.tests ?? [];
  const passed = new Set(results.filter(({ status }) => status === "passed").map(testLabel));
  const testFiles = new Set(results.map(({ file }) => file));
  const folders = new Set(tests.map(({ file }) => posix.dirname(file)));
  const isElsewhere = ({ change: { path } }: Edit): boolean => testFiles.has(path) && !folders.has(posix.dirname(path));
  const havePassed = tests.length > 0 && tests.every((test) => passed.has(testLabel(test)));
  return havePassed && edits.every(isElsewhere) && failsOnTestQuality(evidence);
}

/** A test that was skipped as frozen has been rewritten or removed, the pass depends on it, and nothing has checked it. */
function restsOnEditedSkips(facts: CheckFacts, { kind, evidence }: Showing): boolean {
  const statusNow = new Map(facts.first.report?.tests.map((test) => [testLabel(test), test.status]));
  const skipped = evidence.report?.tests.filter(({ status }) => status === "skipped") ?? [];
  const statuses = skipped.map((test) => statusNow.get(testLabel(test)));
  if (kind === "no-tests") return statuses.includes("passed");
  const isTestCount = (clause: Clause): boolean =>
    clause.kind === "count" && ["passed", "tests", "skipped"].includes(clause.of);
  return statuses.some((status) => status !== "skipped") && unmet(facts, evidence, isTestCount).length > 0;
}
