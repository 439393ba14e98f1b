import { join } from "node:path";
import type { Change } from "../../lock/changes.ts";
import type { Check } from "../../lock/lock.ts";
import { looksGreen } from "../../policy/evidence.ts";
import { CannotJudge } from "../../policy/findings.ts";
import { isTestPath } from "../../protect/conventions.ts";
import { sha256 } from "../../repo/digest.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { withScratch } from "../../repo/scratch.ts";
import type { Route } from "../../shell/types.ts";
import { type BaseRun, baseRuns } from "../../state/guarding.ts";
import { runBaseline } from "../runs/baseline.ts";
import { bareCheck, withExecutor } from "../runs/executor.ts";
import { replaceIn } from "../runs/experiments.ts";
import { inCopy, type Session } from "../session.ts";
import { termsFor } from "./lock.ts";
import { backToBase, type Look } from "./look.ts";
import { packagesDigest } from "./packages.ts";

/** A failure may have come from a service that was down, and would go on excusing the work. */
const RED_LASTS_MS = 3_600_000;

/** Runs one check at the base, or remembers how that went. */
export interface BaseRunner {
  remembered: BaseRun | null;
  run(changes: Change[]): Promise<BaseRun>;
}

/** `build` is the command that makes the project's ignored build, which in the copy is the work's. */
export async function baseRunner(
  session: Session,
  look: Look & { isFresh: boolean },
  { check, route, build }: { check: Check; route: Route; build: string | null },
): Promise<BaseRunner> {
  const { start, startFiles } = look.base;
  const key = sha256(JSON.stringify([start.base, startFiles, check.key, await packagesDigest(session, check, route)]));
  const kept = look.isFresh ? null : baseRuns.read(session.store, key);
  const runner: BaseRunner = {
    remembered: kept && (kept.baseline.passed || Date.now() - kept.atMs < RED_LASTS_MS) ? kept : null,
    async run(changes: Change[]): Promise<BaseRun> {
      if (runner.remembered) return runner.remembered;
      runner.remembered = await runInCopy(session, look, changes, { check, build });
      baseRuns.write(session.store, key, runner.remembered);
      return runner.remembered;
    },
  };
  return runner;
}

async function runInCopy(
  session: Session,
  { versions }: Look,
  changes: Change[],
  { check, build }: { check: Check; build: string | null },
): Promise<BaseRun> {
  const [files, { CannotCopy, withCopy }] = await Promise.all([
    backToBase(session, changes),
    import("../../repo/copy/index.ts"),
  ]);
  const tests = [...versions.keys()].filter(isTestPath);
  try {
    return await withCopy(session.site.repository, { ignored: "all", signal: session.signal }, async (copy) => {
      replaceIn(copy, files);
      const timeOf = (path: string): number | undefined => lstatIfThere(join(copy.root, path))?.mtimeMs;
      const times = tests.map(timeOf);
      const there: Session = {
        ...inCopy(session, copy),
        during: (label, work) => session.during(`${label} (at the base)`, work),
      };
      let seen = await runOnce(there, check, null);
      if (!seen.baseline.passed && build !== null) {
        const rebuilt = await runOnce(there, check, build);
        if ((rebuilt.baseline.counts.passed ?? 0) >= (seen.baseline.counts.passed ?? 0)) seen = rebuilt;
      }
      return {
        ...seen,
        atMs: Date.now(),
        rewritten: tests.filter((path, index) => timeOf(path) !== times[index]),
        leak: copy.leaks(files.map(({ path }) => path))[0] ?? null,
      };
    });
  } catch (error) {
    if (!(error instanceof CannotCopy)) throw error;
    throw new CannotJudge({
      kind: "cannot-judge",
      cause: `The base could not be run. ${error.message}`,
      remedy: error.remedy,
    });
  }
}

function runOnce(there: Session, check: Check, build: string | null): Promise<Pick<BaseRun, "baseline" | "runners">> {
  const terms = termsFor([check]);
  return withScratch((scratch) =>
    withExecutor(there, { terms, baselines: {} }, scratch, async (executor) => {
      if (build !== null) await executor.run(bareCheck(build, check.folder));
      const { baselines, seenRunners, outcomes } = await runBaseline(there, executor, { terms });
      const [baseline, [outcome]] = [baselines[check.key], outcomes.values()];
      if (!baseline || !outcome) throw new Error(`${check.command} was not run at the base`);
      return { baseline: { ...baseline, passed: looksGreen(outcome.evidence) }, runners: seenRunners[check.key] ?? [] };
    }),
  );
}
