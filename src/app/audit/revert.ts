import type { StepResult } from "../../audit/results.ts";
import type { Check } from "../../lock/lock.ts";
import { profileOf } from "../../lock/lock.ts";
import type { Reversal } from "../../policy/facts.ts";
import { ranNoTests } from "../../policy/test-run.ts";
import { isSource } from "../../protect/file-types.ts";
import { readOriginals } from "../../state/originals.ts";
import { listsDependencies } from "../../tools/index.ts";
import { contentOf, productReversals } from "../tree/reversals.ts";
import { aboutCheck, type Inquiry, inFreshCopy, runIn, withReversed } from "./inquiry.ts";

/** Takes the work away. At least one check that was red at the freeze has to be red again. */
export async function revert(inquiry: Inquiry): Promise<StepResult> {
  const { session, survey, work, verified } = inquiry;
  const { baselines, allowGreen } = survey.lock;
  const checks = inquiry.checks.filter((check) => wasRedForItsFiles(inquiry, check));
  const [first] = checks;
  if (!first) return { kind: "no-revert", cause: allowGreen ? "was-green" : "not-about-files" };

  let isTestsOnly = work.length > 0;
  let unneeded: Check | undefined;
  for (const check of checks) {
    const reversals = await productReversals(session, profileOf(survey, check), work);
    if (reversals.length === 0) continue;
    isTestsOnly = false;
    const result = await tryWithout(inquiry, [check], reversals);
    if (result) return result;
    const isOwn = check.key in verified.passing && ranNoTests(baselines[check.key] ?? null);
    if (isOwn && reversals.some(({ change }) => isSource(change.path))) unneeded = check;
  }
  if (isTestsOnly) return { kind: "no-revert", cause: "tests-only" };
  if (inquiry.ignored === "all" && work.length > 0) return { kind: "no-revert", cause: "not-rebuilt" };

  const everything = await undoEverything(inquiry);
  const result = await tryWithout(inquiry, checks, everything);
  if (result?.kind === "red-again") {
    return unneeded ? { kind: "idle-tests", ...aboutCheck(unneeded) } : { kind: "no-revert", cause: "tests-only" };
  }
  if (work.some(({ path }) => listsDependencies(path))) return { kind: "no-revert", cause: "dependencies" };
  return result ?? { kind: "green-without-work", ...aboutCheck(first) };
}

/** Undoing files neither removes a program nor undoes a commit. */
function wasRedForItsFiles({ survey }: Inquiry, check: Check): boolean {
  const baseline = survey.lock.baselines[check.key];
  const profile = profileOf(survey, check);
  return baseline?.passed === false && baseline.missingProgram === null && !profile.programs.includes("git");
}

/** Null when the checks still pass. */
async function tryWithout(inquiry: Inquiry, checks: Check[], reversals: Reversal[]): Promise<StepResult | null> {
  if (reversals.some(({ content }) => content === undefined)) return { kind: "no-revert", cause: "no-original" };
  return inFreshCopy(inquiry, async (copy): Promise<StepResult | null> => {
    const runs = await withReversed(copy, reversals, () => runIn(inquiry, copy, checks, "without the work"));
    const red = runs ? runs.find(({ holds }) => !holds)?.check : checks[0];
    if (red) return { kind: "red-again", command: red.command, files: reversals.length };
    const leaks = copy.leaks(reversals.map(({ change }) => change.path));
    return leaks.length > 0 ? { kind: "no-revert", cause: "leaks" } : null;
  });
}

/** The worker's tests and settings too, and what the checks have written since. */
async function undoEverything({ session, survey }: Inquiry): Promise<Reversal[]> {
  const changes = survey.changesIn(await survey.scan());
  const ids = changes.flatMap(({ before }) => before ?? []);
  const originals = await readOriginals(session.store, session.repository, ids);
  return changes.map((change) => ({ change, content: contentOf(change.before, originals) }));
}
