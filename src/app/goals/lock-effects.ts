import { posix } from "node:path";
import { checksOf, currentContract, lockPathOf } from "../../lock/lock.ts";
import type { Baseline, Lock, Profile } from "../../lock/schema.ts";
import { expectationOf, holdsSoFar } from "../../policy/criterion.ts";
import type { Finding } from "../../policy/findings.ts";
import { JSON_FORMATTERS } from "../../tools/json-formatters.ts";
import { withExecutor } from "../runs/executor.ts";
import type { Session } from "../session.ts";
import { runs } from "./format-lock.ts";

const LONGEST_REPEAT_MS = 10_000;

/**
 * The checks that the new lock itself turns red. Those that may look at any file are run again to find out.
 * `hasEffects` says that the goal's commands write files or need a set-up.
 */
export function checksTrippedBy(
  session: Session,
  lock: Lock,
  scratch: string,
  hasEffects: boolean,
): Promise<Finding[]> {
  const { terms, protection } = currentContract(lock);
  const path = lockPathOf(lock.goal);
  return withExecutor(session, { terms, baselines: {} }, scratch, async (executor) => {
    const findings: Finding[] = [];
    for (const check of checksOf(terms)) {
      const [profile, baseline] = [protection.profiles[check.key], lock.baselines[check.key]];
      if (!profile || !baseline || !isWorthRepeating(profile, baseline, hasEffects)) continue;
      const evidence = await executor.run(check);
      if (check.criteria.every((criterion) => holdsSoFar(expectationOf(criterion), evidence))) continue;
      const isNamed = [...evidence.output.pieces("both")].some((piece) => piece.includes(posix.basename(path)));
      if (!isNamed && (hasEffects || !baseline.passed)) continue;
      const exclusion = JSON_FORMATTERS.find((formatter) => runs(profile, formatter))?.exclusion(path) ?? null;
      findings.push({ kind: "lock-fails-check", path, command: check.command, exclusion });
    }
    return findings;
  });
}

function isWorthRepeating(profile: Profile, { passed, durationMs }: Baseline, hasEffects: boolean): boolean {
  if (profile.rewritesSources || profile.kind === "product") return false;
  if (JSON_FORMATTERS.some((formatter) => runs(profile, formatter))) return profile.kind !== "tests";
  const isHarmless = profile.kind === "lint" || (profile.kind === "script" && !hasEffects);
  return passed && isHarmless && durationMs < LONGEST_REPEAT_MS;
}
