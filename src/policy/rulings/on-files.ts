import { labelsWith } from "../evidence.ts";
import type { Inquiry } from "../experiment.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { isTestRun } from "../test-run.ts";
import { lookAtStart, type Ruled, ruleOnRewritten } from "./broken-tests.ts";
import type { Comparison } from "./comparison.ts";
import { isWeakened, onFile, type Ruling } from "./ruling.ts";
import { type BrokenTest, type Failure, labelOf, type Showing } from "./showing.ts";
import { overallOnStart } from "./starting-code.ts";
import { couldNotRun } from "./tool-faults.ts";
import { culpritsAmong } from "./undoing.ts";

type Grounds = Pick<Ruling, "reason" | "needsOwner">;

/** Rules where no test can be named: the command stands for one test, red or green at the freeze. */
export function* ruleOnCommand(
  facts: CheckFacts,
  edits: Edit[],
  failure: Failure,
  comparison: Comparison,
): Inquiry<Ruled> {
  const areSettings = edits.every(({ role }) => role === "setting");
  const rewritten = areSettings ? [] : comparison.successions.filter(({ lost }) => lost.length > 0);
  const wasRed = !facts.baseline?.passed;
  if (!wasRed && rewritten.length > 0) {
    const rulings: Ruling[] = [];
    for (const one of rewritten)
      rulings.push(yield* ruleOnRewritten(facts, one, [{ wasRed, hasFailed: true }], comparison));
    return { rulings: rulings.map((one) => ({ ...one, observed: failure.observed })), ruledOn: rewritten };
  }

  function* groundsFor(): Inquiry<Grounds> {
    const weakened = areSettings ? "setting-turned-it" : wasRed ? "red-fails-as-frozen" : "loosened";
    if (wasRed) return { reason: weakened };
    if (areSettings && couldNotRun(facts, failure.evidence)) return { reason: "new-set-up" };
    if ((yield* overallOnStart(facts)) !== "passes") return { reason: "new-expectation" };
    const keepsAssertions = edits.every(({ role, before, after }) => role === "test" && (before ?? after) !== null);
    return { reason: keepsAssertions ? "new-set-up" : weakened };
  }

  const rulings = yield* blame(facts, edits, yield* groundsFor(), failure, ({ kind }) => kind === "fails");
  const isBlamed = (path: string): boolean => rulings.some((ruling) => ruling.path === path);
  return { rulings, ruledOn: rewritten.filter(({ frozen }) => isBlamed(frozen.path)) };
}

/** Rules on the settings without which these frozen tests do not pass. */
export function* ruleOnSettings(
  facts: CheckFacts,
  settings: Edit[],
  failure: Failure,
  comparison: Comparison,
): Inquiry<Ruling[]> {
  const { broken } = failure;
  if (broken.length === 0 || settings.length === 0) return [];
  const passing = labelsWith(facts.first.report, "passed");
  const isHidden = (test: BrokenTest): boolean =>
    (test.hasFailed || test.wasRed) && test.name !== null && !passing.has(labelOf(test));

  function* groundsFor(): Inquiry<Grounds> {
    if (broken.some((test) => (test.wasRed && test.hasFailed) || isHidden(test)))
      return { reason: "setting-turned-it" };
    const start = yield* lookAtStart(facts, comparison);
    const red = broken.filter(({ wasRed }) => wasRed);
    if (red.some((test) => start.ofName(test) === "passes")) return { reason: "setting-turned-it" };
    // A fixture among the settings may have to follow the product, as a test's own set-up does.
    const needsOwner = red.length > 0 || broken.some((test) => test.hasFailed && start.ofName(test) === "passes");
    return { reason: "new-set-up", needsOwner };
  }

  const labels = new Set(broken.map(labelOf));
  const showsFault = (one: Showing): boolean =>
    one.kind === "fails" && one.broken.some((test) => labels.has(labelOf(test)));
  return yield* blame(facts, settings, yield* groundsFor(), failure, showsFault);
}

/** A new global can also silence an old error, and then it is all that the work amounts to. */
export function* ruleOnEnablingSettings(facts: CheckFacts, settings: Edit[]): Inquiry<Ruling[]> {
  const isInDoubt = settings.length > 0 && !facts.baseline?.passed && !isTestRun(facts);
  const isTheFix = isInDoubt && (yield* overallOnStart(facts)) === "passes";
  return settings.map((edit) =>
    isTheFix ? { ...onFile(edit, "new-set-up"), needsOwner: true } : onFile(edit, "enabling-setting"),
  );
}

function* blame(
  facts: CheckFacts,
  suspects: Edit[],
  grounds: Grounds,
  { observed }: Failure,
  showsFault: (showing: Showing) => boolean,
): Inquiry<Ruling[]> {
  const culprits = isWeakened(grounds) ? yield* culpritsAmong(facts, suspects, showsFault) : suspects;
  return culprits.map((edit) => ({ ...onFile(edit, grounds.reason), ...grounds, observed }));
}
