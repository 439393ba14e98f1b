import type { Criterion, Goal } from "../../goal/types.ts";
import { type Check, checksOf } from "../../lock/lock.ts";
import type { Baseline } from "../../lock/schema.ts";
import { allHold, clausesOf, expectationOf, type Outcome } from "../../policy/criterion.ts";
import { type Evidence, toBaseline } from "../../policy/evidence.ts";
import type { Finding } from "../../policy/findings.ts";
import { floorsAtFreeze } from "../../policy/floors.ts";
import { comparesWithBaseline } from "../../policy/regressions.ts";
import { isInspection } from "../../shell/inspection.ts";
import { runnersOn } from "../../tools/index.ts";
import { givesNames } from "../../tools/names/index.ts";
import type { Session } from "../session.ts";
import type { Executor } from "./executor.ts";
import { mapChecks } from "./side-by-side.ts";

export interface BaselineRun {
  outcomes: Map<Criterion, Outcome>;
  /** Both by check. */
  baselines: Record<string, Baseline>;
  seenRunners: Record<string, string[]>;
  /** The servers that do not work yet. */
  serverFindings: Finding[];
}

/** Runs every criterion once, before the work. */
export async function runBaseline(
  session: Session,
  executor: Executor,
  { terms }: Pick<Goal, "terms">,
): Promise<BaselineRun> {
  const startMs = Date.now();
  const { result: runs, findings } = await executor.withServers({}, () =>
    mapChecks(checksOf(terms), session.jobs, async (check) => ({
      check,
      evidence: await runForNames(executor, check),
    })),
  );
  if (!session.site.isCopy && runs.some(({ evidence }) => runnersOn(evidence.route).length > 0))
    (await import("./own-writes.ts")).learnWritesSince(session, startMs);
  const serverFindings = findings.map((failure): Finding => ({ ...failure, kind: "server-not-ready" }));
  const result: BaselineRun = { outcomes: new Map(), baselines: {}, seenRunners: {}, serverFindings };
  for (const { check, evidence } of runs) {
    const floors = floorsAtFreeze(check.criteria.map(expectationOf), evidence);
    const outcomes = check.criteria.map((criterion) => {
      const outcome = {
        evidence,
        clauses: [...clausesOf(expectationOf(criterion), evidence, { newTests: 0, regressions: [] }), ...floors],
        fixed: [],
        missing: [],
      };
      result.outcomes.set(criterion, outcome);
      return outcome;
    });
    result.baselines[check.key] = toBaseline(
      evidence,
      outcomes.every(({ clauses }) => allHold(clauses)),
      check.criteria.some((one) => comparesWithBaseline(expectationOf(one))),
    );
    result.seenRunners[check.key] = isInspection(evidence.route) ? [] : evidence.summary.runners;
  }
  return result;
}

/** A runner behind a script that cannot be read shows only in the output. Then it is run again, and asked for names. */
async function runForNames(executor: Executor, check: Check): Promise<Evidence> {
  const evidence = await executor.run(check);
  const { route, summary, report } = evidence;
  const isHidden =
    summary.kind === "tests" &&
    !report &&
    !isInspection(route) &&
    runnersOn(route).every(({ kind }) => kind !== "tests");
  return isHidden && summary.runners.some(givesNames) ? executor.run(check, { runners: summary.runners }) : evidence;
}
