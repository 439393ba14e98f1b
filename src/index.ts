export { type FreezeOptions, freeze } from "./app/freeze.ts";
export { type GuardOptions, guard } from "./app/guard.ts";
export { type VerifyOptions, verify } from "./app/verify.ts";
export { UserError } from "./errors.ts";
export { parseGoal } from "./goal/parse.ts";
export type { Caps, Claims, Criterion, Goal, Layer, Terms } from "./goal/types.ts";
export type {
  CriterionVerdict,
  GoalVerdict,
  Verdict,
  VerdictFinding,
  VerdictName,
  VerdictRuling,
} from "./policy/schema.ts";
export type { Files } from "./repo/files.ts";
export type { FreezeResult, Progress } from "./report/views.ts";
