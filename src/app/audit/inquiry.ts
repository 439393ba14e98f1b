import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { StepResult } from "../../audit/results.ts";
import type { Change } from "../../lock/changes.ts";
import type { Check } from "../../lock/lock.ts";
import { profileOf } from "../../lock/lock.ts";
import { allHold, clausesOf, expectationOf } from "../../policy/criterion.ts";
import { type Evidence, looksGreen } from "../../policy/evidence.ts";
import { undoing } from "../../policy/experiment.ts";
import type { Reversal } from "../../policy/facts.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { type Copy, withCopy } from "../../repo/copy/index.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { withExecutor } from "../runs/executor.ts";
import { replaceIn } from "../runs/experiments.ts";
import { withSetup } from "../runs/setup.ts";
import { mapChecks } from "../runs/side-by-side.ts";
import { inCopy, type Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";

/** The audit of one goal that has passed its verification. */
export interface Inquiry {
  session: Session;
  survey: Survey;
  verified: Judgement;
  checks: Check[];
  work: Change[];
  /** Which ignored files a copy needs for the checks to pass in it. */
  ignored: "all" | "dependencies";
  deadlineMs: number;
}

export type Step = (inquiry: Inquiry) => Promise<StepResult>;

export interface Run {
  check: Check;
  evidence: Evidence;
  /** Every clause holds. */
  holds: boolean;
  /** The same, but for measured figures, which a busy machine can spoil. */
  works: boolean;
}

const LEAST_TIMEOUT_MS = 20_000;
const SLOWDOWN_ALLOWED = 5;

export function inFreshCopy<T>({ session, ignored }: Inquiry, use: (copy: Copy) => Promise<T>): Promise<T> {
  return withCopy(session.repository, { ignored, signal: session.signal }, use);
}

/** Runs checks in a copy as it stands. The set-up runs anew, since it may build. Null when the set-up fails. */
export async function runIn(inquiry: Inquiry, copy: Copy, checks: Check[], how: string): Promise<Run[] | null> {
  const { session, survey } = inquiry;
  const { terms } = survey.contract;
  const scratch = mkdtempSync(join(survey.scratch, "audit-"));
  const { result } = await withExecutor(
    inCopy(session, copy),
    { terms, baselines: survey.lock.baselines },
    scratch,
    (executor) =>
      withSetup(executor, terms, () =>
        executor.withServers({}, () =>
          mapChecks(checks, session.jobs, async (check) => {
            const options = { runners: profileOf(survey, check).runners, label: `${check.command} (${how})` };
            return toRun(inquiry, check, await executor.run(withTimeout(inquiry, check), options));
          }),
        ),
      ),
  );
  if (!result || result.findings.length === 0) return result?.result ?? null;
  return result.result.map((run) => ({ ...run, holds: false, works: false }));
}

function toRun(inquiry: Inquiry, check: Check, evidence: Evidence): Run {
  const all = check.criteria.flatMap((criterion) => clausesOf(expectationOf(criterion), evidence));
  const clauses = all.filter(({ kind }) => kind !== "new-tests");
  const due = inquiry.verified.passing[check.key]?.count;
  const isWhole = due === undefined || (looksGreen(evidence) && (evidence.summary.counts.passed ?? 0) >= due);
  const works = isWhole && allHold(clauses.filter(({ kind }) => kind !== "number"));
  return { check, evidence, holds: works && allHold(clauses), works };
}

/** Changed code may hang, and must not take the time of the other steps. */
function withTimeout({ survey, verified }: Inquiry, check: Check): Check {
  const tookMs = verified.criteria.find(({ id }) => id === check.criteria[0]?.id)?.durationMs ?? 0;
  const slowestMs = Math.max(tookMs, survey.lock.baselines[check.key]?.durationMs ?? 0);
  const limitMs = Math.ceil(LEAST_TIMEOUT_MS + SLOWDOWN_ALLOWED * slowestMs);
  const criteria = check.criteria.map((one) => ({ ...one, timeoutMs: Math.min(one.timeoutMs ?? limitMs, limitMs) }));
  return { ...check, criteria };
}

/** The checks that run tests, or a script that judges. */
export function testingChecks({ checks, survey, verified }: Inquiry): Check[] {
  return checks.filter((check) => check.key in verified.passing || profileOf(survey, check).kind === "script");
}

export function aboutCheck({ command, criteria }: Check): { command: string; criterion: string | undefined } {
  return { command, criterion: criteria[0]?.id };
}

/** Writes a file of a copy, and keeps its run bit. */
export function rewrite(copy: Copy, path: string, text: string | Buffer): void {
  const isProgram = ((lstatIfThere(join(copy.root, path))?.mode ?? 0) & 0o100) !== 0;
  copy.put(path, { bytes: Buffer.from(text), type: isProgram ? "executable" : "file" });
}

/** The copy holds the reversals for as long as `work` lasts. */
export async function withReversed<T>(copy: Copy, reversals: Reversal[], work: () => Promise<T>): Promise<T> {
  replaceIn(copy, undoing(reversals));
  try {
    return await work();
  } finally {
    for (const { change } of reversals.toSorted((a, b) => Number(b.content !== null) - Number(a.content !== null)))
      copy.reset(change.path);
  }
}
