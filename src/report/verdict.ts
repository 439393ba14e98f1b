import type { UserError } from "../errors.ts";
import { asksForMoreWork, decide, decideOnLocks, weightiest } from "../policy/decide.ts";
import type { Finding } from "../policy/findings.ts";
import type { Judgement } from "../policy/judgement.ts";
import type { GoalVerdict, Verdict, VerdictName } from "../policy/schema.ts";
import { describeFindings } from "./findings/index.ts";
import { masked } from "./masking.ts";
import { summarise } from "./summary.ts";

/** The public verdict on some goals. It is null when a gate had no claim to judge and nothing to refuse. */
export function toVerdict(judgements: Judgement[], general: Finding[] = []): Verdict {
  const goals = judgements.map(toGoalVerdict);
  const names = goals.flatMap(({ verdict }) => verdict ?? []);
  const verdict = names.length > 0 ? weightiest(names) : null;
  const evidence = masked({
    findings: [
      ...judgements.flatMap(({ goal, findings }) => describeFindings(findings, goal)),
      ...describeFindings(general, null),
    ],
    criteria: judgements.flatMap(({ criteria }) => criteria),
  });
  const next = asksForMoreWork(verdict) ? "continue" : "stop";
  const summary = summarise({ verdict, goals, ...evidence });
  return { schemaVersion: 1, verdict, next, summary, goals, findings: evidence.findings, criteria: evidence.criteria };
}

export function errorVerdict({ message, remedy, path, line }: UserError): Verdict {
  const place = { path: path ?? undefined, line: line ?? undefined };
  const described = describeFindings([{ kind: "cannot-judge", cause: message, remedy, ...place }], null);
  const { findings } = masked({ criteria: [], findings: described });
  return {
    schemaVersion: 1,
    verdict: "error",
    next: "stop",
    summary: findings[0]?.message ?? "",
    goals: [],
    findings,
    criteria: [],
  };
}

function toGoalVerdict(judgement: Judgement): GoalVerdict {
  const { goal, title, terms, lockDigest, work, trust, budget } = judgement;
  return {
    path: goal,
    title,
    verdict: verdictOn(judgement),
    lockDigest,
    treeDigest: work?.treeDigest ?? null,
    trust,
    constraints: terms?.constraints ?? [],
    humanGates: terms?.humanGates ?? [],
    budget,
  };
}

function verdictOn({ criteria, findings, isPartial }: Judgement): VerdictName | null {
  return isPartial ? decideOnLocks(findings) : decide(criteria, findings);
}
