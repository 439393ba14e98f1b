import type { Change } from "../../lock/changes.ts";
import { type Check, checkKey, checksOf, profileOf } from "../../lock/lock.ts";
import { hasShifted, type Run, withWritesOf } from "../../lock/outputs.ts";
import { frozenBreaches, swappedDuringRun } from "../../policy/breaches.ts";
import type { ExaminedCheck, GoalFacts } from "../../policy/conclusion.ts";
import { allHold, clausesOf, expectationOf, holdsSoFar } from "../../policy/criterion.ts";
import type { Evidence } from "../../policy/evidence.ts";
import type { CheckRun } from "../../policy/facts.ts";
import type { Finding } from "../../policy/findings.ts";
import { withThisRun } from "../../policy/flakiness.ts";
import type { Passing } from "../../policy/judgement.ts";
import { isTestRun } from "../../policy/test-run.ts";
import { traces, worktreeKey } from "../../state/history.ts";
import { rewritesSources } from "../../tools/index.ts";
import { withoutReformatted } from "../tree/reformatted.ts";
import { readSilencing } from "../tree/silencing.ts";
import type { Survey } from "../tree/survey.ts";
import { examineCheck } from "./examine-check.ts";
import type { Workplace } from "./experiments.ts";
import { preparingAhead } from "./prepare-ahead.ts";
import { mapChecks } from "./side-by-side.ts";

export interface RunPlan {
  /** Try the goal's `Quick:` line first, and go no further if it fails. */
  isQuick: boolean;
  isLoop: boolean;
  /** In a loop: what has passed in earlier cycles, by check. */
  ratchet: Record<string, Passing>;
  /** For a guard, whose lock has no baseline: completes a check's run with what the base shows, if it has to ask. */
  holdToBase?(run: CheckRun, survey: Survey, changes: Change[]): Promise<CheckRun>;
}

/** `changes` are the worker's, now that it is known what the commands write. */
export type Runs = Pick<GoalFacts, "checks" | "quick" | "changes" | "revisions" | "findings">;

interface FirstRun {
  check: Check;
  first: Evidence;
}

/** One run of every command, and the tree on either side of it. */
interface Round extends Run {
  firsts: FirstRun[];
}

/** Runs each command once, looks at the tree again, and follows up whatever there is to doubt. */
export async function runChecks(workplace: Workplace, before: Change[], plan: RunPlan): Promise<Runs> {
  const { session, survey, executor, memory } = workplace;
  const firstRuns = new Map<string, Promise<Evidence>>();
  function runOnce(check: Check): Promise<Evidence> {
    const start = (): Promise<Evidence> => executor.run(check, { runners: profileOf(survey, check).runners });
    const run = firstRuns.get(check.key) ?? memory.first(check, () => preparingAhead(workplace, check, before, start));
    firstRuns.set(check.key, run);
    return run;
  }

  const serverFailures: Finding[] = [];
  async function served<T>(work: () => Promise<T>): Promise<T> {
    const { result, findings } = await executor.withServers({}, work);
    serverFailures.splice(0, serverFailures.length, ...findings);
    return result;
  }

  const hasQuick = plan.isQuick && survey.contract.terms.quick !== null;
  const quick = hasQuick ? await served(() => failedQuickCheck(survey, runOnce)) : null;
  const checks = checksOf(survey.contract.terms);
  // An older lock holds a guess from flags alone, and the route as it is now may be the worker's.
  const isFormatter = ({ check, first }: FirstRun): boolean =>
    profileOf(survey, check).rewritesSources && rewritesSources(first.route);
  async function runAll(touchedBefore: Iterable<string>): Promise<Round> {
    const firsts = quick
      ? []
      : await served(() => mapChecks(checks, session.jobs, async (check) => ({ check, first: await runOnce(check) })));
    const scan = await survey.scan();
    firstRuns.clear();
    const touched = new Set([...touchedBefore, ...scan.touched]);
    return { firsts, before, after: survey.changesIn(scan), touched, rewritesSources: firsts.some(isFormatter) };
  }

  let round = await runAll([]);
  // Someone may have been editing meanwhile, and a pass has to be one of the tree that is left.
  if (hasShifted(round, survey.outputs, survey.rules) && round.firsts.every(passes))
    round = await runAll(round.touched);

  const { firsts, after } = round;
  const outputs = withWritesOf(round, survey.outputs);
  const changes = await survey.workersOwn(after, outputs);
  // What was there when the commands started is what they ran under, even if they have since removed it.
  const present = new Set(after.map(({ path }) => path));
  const vanished = await survey.workersOwn(before.filter(({ path }) => !present.has(path)));
  const inForce = [...changes, ...vanished];

  const { site, store } = session;
  const key = worktreeKey(store, survey.lock.id);
  const tree = survey.describe(changes).treeDigest;
  const earlier = site.isCopy ? null : traces.read(store, key);
  const results = earlier?.tree === tree ? { ...earlier.results } : {};
  const silencing = await readSilencing(session, survey, changes);

  const examined: ExaminedCheck[] = [];
  for (const { check, first } of firsts) {
    const [profile, baseline] = [profileOf(survey, check), survey.lock.baselines[check.key] ?? null];
    const locked = { check, first, profile, baseline, expectations: check.criteria.map(expectationOf) };
    const run = (await plan.holdToBase?.(locked, survey, inForce)) ?? locked;
    // A test that another package, variable or ignored file has turned red is not flaky.
    const earlierResults = memory.hasChanged(check) ? null : (results[check.key] ?? null);
    const history = { earlierResults, earlierCycles: plan.ratchet[check.key] ?? null };
    const around = { changes: inForce, silencing, isLoop: plan.isLoop, ...history };
    const one = await examineCheck(workplace, run, around);
    if (isTestRun(run)) results[check.key] = withThisRun(one.facts);
    examined.push(one);
  }
  if (earlier) traces.write(store, key, { written: outputs.written, tree, results });

  const frozen = frozenBreaches(survey, await withoutReformatted(session, survey, changes));
  const swapped = swappedDuringRun(survey, round).filter(({ path }) => !frozen.some((one) => one.path === path));
  const findings = [...frozen, ...swapped, ...serverFailures];
  return { checks: examined, quick, changes, revisions: silencing.revisions, findings };
}

function passes({ check, first }: FirstRun): boolean {
  return check.criteria.every((one) => holdsSoFar(expectationOf(one), first));
}

async function failedQuickCheck(
  { lock, contract }: Survey,
  run: (check: Check) => Promise<Evidence>,
): Promise<Runs["quick"]> {
  const { quick: command, folder } = contract.terms;
  if (command === null) return null;
  const place = { id: "quick", file: lock.goal, line: 1, layer: null, folder: null };
  const criterion = {
    ...place,
    text: `Quick: ${command}`,
    command,
    expectation: "",
    timeoutMs: null,
    isTransient: false,
  };
  const evidence = await run({ key: checkKey(command, folder), command, folder, criteria: [criterion] });
  const clauses = clausesOf(expectationOf(criterion), evidence);
  return allHold(clauses) ? null : { criterion, outcome: { evidence, clauses, fixed: [], missing: [] } };
}
