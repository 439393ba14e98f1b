import type { UserError } from "../errors.ts";
import { asksForMoreWork, decideOnAll, decideOnGoal } from "../policy/decide.ts";
import type { Finding } from "../policy/findings.ts";
import type { Judgement } from "../policy/judgement.ts";
import type { GoalVerdict, Verdict } from "../policy/schema.ts";
import { describeFindings } from "./findings/index.ts";
import { masked } from "./masking.ts";
import { describeRuling } from "./rulings.ts";
import { summarise } from "./summary.ts";
import { isGuard, withoutGoal } from "./without-goal.ts";

/** The public verdict on some goals. It is null when a gate had no claim to judge and nothing to refuse. */
export function toVerdict(judgements: Judgement[], general: Finding[] = []): Verdict {
  const goals = judgements.map(toGoalVerdict);
  const verdict = decideOnAll(judgements);
  const described = masked({
    findings: [
      ...judgements.flatMap(({ goal, findings }) => describeFindings(findings, goal)),
      ...describeFindings(general, null),
    ],
    rulings: judgements.flatMap(({ goal, rulings }) => rulings.map((ruling) => describeRuling(ruling, goal))),
    criteria: judgements.flatMap(({ criteria }) => criteria),
  });
  const evidence = isGuard({ goals }) ? withoutGoal(described) : described;
  const next = asksForMoreWork(verdict) ? "continue" : "stop";
  const summary = summarise({ verdict, goals, ...evidence });
  return { schemaVersion: 1, verdict, next, summary, goals, ...evidence };
}

export function errorVerdict({ message, remedy, path, line }: UserError): Verdict {
  const place = { path: path ?? undefined, line: line ?? undefined };
  const described = describeFindings([{ kind: "cannot-judge", cause: message, remedy, ...place }], null);
  const { findings } = masked({ criteria: [], rulings: [], findings: described });
  return {
    schemaVersion: 1,
    verdict: "error",
    next: "stop",
    summary: findings[0]?.message ?? "",
    goals: [],
    findings,
    rulings: [],
    criteria: [],
  };
}

function toGoalVerdict(judgement: Judgement): GoalVerdict {
  const { goal, title, terms, lockDigest, work, trust, base, budget } = judgement;
  return {
    path: goal,
    title,
    verdict: decideOnGoal(judgement),
    lockDigest,
    treeDigest: work?.treeDigest ?? null,
    trust,
    ...(base !== undefined && { base }),
    constraints: terms?.constraints ?? [],
    humanGates: terms?.humanGates ?? [],
    budget,
  };
}
