import { posix } from "node:path";
import { groupBy } from "../../text.ts";
import { labelsWith, testLabel } from "../evidence.ts";
import { type Inquiry, onStartingCode } from "../experiment.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { readerOf } from "../roll-call.ts";
import type { Comparison } from "./comparison.ts";
import { dependsOnStart, groundsIfBroken, onTest } from "./on-test.ts";
import { isWeakened, onFile, type Ruling } from "./ruling.ts";
import { type BrokenTest, type Failure, labelOf } from "./showing.ts";
import { readStart, type Start } from "./starting-code.ts";
import type { Succession } from "./succession.ts";
import { culpritsAmong } from "./undoing.ts";

/** With more tests than this behind one change of set-up, the file is ruled on once. */
const MOST_NAMED = 3;

export interface Ruled {
  rulings: Ruling[];
  ruledOn: Succession[];
}

/** Rules on the frozen tests that fail on the new code, where edits to tests or their data are the cause. */
export function* ruleOnBrokenTests(
  facts: CheckFacts,
  edits: Edit[],
  failure: Failure,
  comparison: Comparison,
): Inquiry<Ruled> {
  const rewritten = new Map<Succession, BrokenTest[]>();
  const unchanged: BrokenTest[] = [];
  for (const test of failure.broken) {
    const succession = test.name === null ? null : comparison.successionOf({ ...test, name: test.name });
    if (succession === null || succession.fate === "same") unchanged.push(test);
    else if (!rewritten.get(succession)?.push(test)) rewritten.set(succession, [test]);
  }

  const rulings: Ruling[] = [];
  for (const [succession, tests] of rewritten)
    rulings.push(yield* ruleOnRewritten(facts, succession, tests, comparison));
  const explained = new Set(rulings.flatMap(({ edits: own }) => own.map(({ change }) => posix.dirname(change.path))));
  // Where a rewritten test kept a package from compiling, its green neighbours have no question to answer.
  const passing = labelsWith(facts.first.report, "passed");
  const isBystander = ({ file, name, wasRed, hasFailed }: BrokenTest): boolean =>
    !wasRed &&
    !hasFailed &&
    explained.has(posix.dirname(file)) &&
    name !== null &&
    (passing.has(testLabel({ file, name })) || comparison.successionOf({ file, name }) !== null);
  const open = unchanged.filter((test) => !isBystander(test));
  rulings.push(...(yield* ruleOnSurroundings(facts, edits, open, comparison)));
  const neverLoaded = new Set(unchanged.filter(({ name }) => name === null).map(({ file }) => file));
  const inUnloaded = comparison.successions.filter(({ frozen }) => neverLoaded.has(frozen.path));
  return {
    rulings: rulings.map((one) => ({ ...one, observed: failure.observed })),
    ruledOn: [...rewritten.keys(), ...inUnloaded],
  };
}

export function* lookAtStart(facts: CheckFacts, comparison: Comparison): Inquiry<Start> {
  return readStart(facts, yield* onStartingCode(facts), comparison);
}

export function* ruleOnRewritten(
  facts: CheckFacts,
  succession: Succession,
  tests: Pick<BrokenTest, "wasRed" | "hasFailed">[],
  comparison: Comparison,
): Inquiry<Ruling> {
  const red = tests.filter(({ wasRed }) => wasRed);
  if (red.some(({ hasFailed }) => hasFailed || succession.fate !== "kept")) {
    return onTest(succession, { reason: "red-fails-as-frozen" }, comparison);
  }
  const start = red.length > 0 || dependsOnStart(succession) ? yield* lookAtStart(facts, comparison) : null;
  const onStart = start?.ofHeirs(succession) ?? "unknown";
  if (red.length > 0) {
    const reason = onStart === "passes" ? "passes-without-the-work" : "new-set-up";
    return onTest(succession, { reason, needsOwner: true }, comparison);
  }
  const [hasNewBehaviour, hasAnyNewBehaviour] = [
    start?.hasNewBehaviour(succession) ?? false,
    start?.hasAnyNewBehaviour ?? false,
  ];
  return onTest(
    succession,
    groundsIfBroken(succession, facts, { onStart, hasNewBehaviour, hasAnyNewBehaviour }),
    comparison,
  );
}

/** Tests whose own code is the same, or cannot be read: the cause is in their file, their helpers or their data. */
function* ruleOnSurroundings(
  facts: CheckFacts,
  edits: Edit[],
  tests: BrokenTest[],
  comparison: Comparison,
): Inquiry<Ruling[]> {
  if (tests.length === 0) return [];
  const isBent = ({ wasRed, hasFailed, name }: BrokenTest): boolean => wasRed && (hasFailed || name === null);
  const start = tests.every(isBent) ? null : yield* lookAtStart(facts, comparison);
  const statusNow = new Map(facts.first.report?.tests.map((test) => [testLabel(test), test.status]));

  const { isSpelledOut } = readerOf(facts.testFiles);
  // A failing test that is still written out and no longer runs was filtered. A case may have gone with its data.
  const isHidden = ({ file, name, hasFailed }: BrokenTest): boolean =>
    hasFailed && name !== null && isSpelledOut({ file, name, status: "failed" });

  const onlyAddsTests = edits.every(addsTestsAlone);

  function groundsFor(test: BrokenTest): Pick<Ruling, "reason" | "needsOwner"> {
    const [own, status, onStart] = [comparison.editAt(test.file), statusNow.get(labelOf(test)), start?.ofName(test)];
    const isUnparsed = own !== undefined && own.before === null;
    if (isBent(test) || (test.wasRed && status !== "passed" && isUnparsed)) return { reason: "red-fails-as-frozen" };
    if (status === "skipped" || (status === undefined && !own && isHidden(test))) return { reason: "skipped" };
    if (test.wasRed && onStart === "passes") return { reason: "passes-without-the-work" };
    if (test.wasRed)
      return { reason: "new-set-up", needsOwner: isUnparsed || own?.before?.setup !== own?.after?.setup };
    if (onStart === "fails") return { reason: "new-expectation" };
    if (status === undefined && (isUnparsed || own === undefined)) {
      return start?.ofName({ ...test, name: null }) === "fails"
        ? { reason: "new-expectation" }
        : { reason: "gone", needsOwner: true };
    }
    if (test.hasFailed && status === "passed" && onlyAddsTests) return { reason: "rigged" };
    return { reason: isUnparsed && onStart === "passes" ? "loosened" : "new-set-up" };
  }

  const judged = tests.map((test) => ({ test, ...groundsFor(test) }));
  const rulings: Ruling[] = [];
  for (const group of groupBy(judged, ({ test, reason }) => `${test.file}\0${reason}`).values()) {
    const [{ test, reason }] = group;
    const needsOwner = group.some((one) => one.needsOwner);
    const labels = new Set(group.map((one) => labelOf(one.test)));
    const suspects = suspectsFor(test, edits, comparison);
    const culprits = isWeakened({ reason })
      ? yield* culpritsAmong(
          facts,
          suspects,
          (one) => one.kind === "fails" && one.broken.some((t) => labels.has(labelOf(t))),
        )
      : suspects;
    const [chief] = culprits;
    if (!chief) continue;
    const ruling = { ...onFile(chief, reason), needsOwner, edits: culprits };
    rulings.push(...(group.length > MOST_NAMED ? [ruling] : group.map((one) => ({ ...ruling, test: one.test.name }))));
  }
  return rulings;
}

/** The likeliest first: what is named after the test's file, such as its snapshots, then that file, then the rest. */
function suspectsFor({ file }: BrokenTest, edits: Edit[], { editAt }: Comparison): Edit[] {
  const own = edits.filter((edit) => edit === editAt(file) && !hasSameSetUp(edit));
  const holdsTests = (edit: Edit): boolean =>
    (edit.before ?? edit.after)?.tests.some(({ kind }) => kind === "test") ?? false;
  const support = edits.filter((edit) => !own.includes(edit) && !holdsTests(edit) && !hasSameSetUp(edit));
  const named = support.filter(({ change }) => posix.basename(change.path).includes(posix.parse(file).name));
  const suspects = [...new Set([...named, ...own, ...support])];
  return suspects.length > 0 ? suspects : edits;
}

/** In Go and the like, a new file's set-up serves its whole package, so only a language with known effects counts. */
function addsTestsAlone({ change, after, hasOnlyGrown }: Edit): boolean {
  const holdsTests = after?.effects != null && after.tests.some(({ kind }) => kind === "test");
  return holdsTests && (change.before === null || hasOnlyGrown);
}

function hasSameSetUp({ before, after }: Edit): boolean {
  return before !== null && after !== null && before.setup === after.setup;
}
