import * as z from "zod/mini";
import { RULING_NAMES } from "./rulings/ruling.ts";

function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

const text = z.string();
const maybeText = z.nullable(text);
const maybeNumber = z.nullable(z.number());
const verdictName = z.enum(["done", "not-done", "error", "tampered", "needs-human", "exhausted"]);
const meter = z.object({ used: z.number(), cap: maybeNumber });

const goalVerdict = z.object({
  path: text,
  title: maybeText,
  verdict: z.nullable(verdictName),
  lockDigest: described(maybeText, "The value that --pin takes."),
  treeDigest: described(maybeText, "Changes whenever the work that was judged does."),
  trust: z.enum(["local", "branch", "base", "pinned"]),
  base: described(z.optional(text), "Set by `guard`, which has no goal: the commit that the work is held against."),
  constraints: described(z.array(text), "Prose in the goal that nothing enforces."),
  humanGates: z.array(text),
  budget: described(
    z.nullable(z.object({ iterations: meter, timeMs: meter, stall: meter })),
    "Null unless a cycle was counted.",
  ),
});

const verdictFinding = z.object({
  kind: described(text, "An open list: expect kinds that you do not know."),
  id: described(z.optional(text), "Set on a finding that `approve` can settle."),
  severity: described(z.enum(["error", "warning", "info"]), "Only an error withholds done."),
  verdict: described(
    z.nullable(verdictName),
    "The verdict that this finding leads to, if any. On a warning: but for --allow-review.",
  ),
  goal: maybeText,
  criterion: maybeText,
  path: maybeText,
  line: maybeNumber,
  message: text,
  fix: maybeText,
});

const criterionVerdict = z.object({
  id: text,
  goal: text,
  file: text,
  line: z.number(),
  layer: z.nullable(z.enum(["function", "regression", "limit"])),
  text,
  command: maybeText,
  result: z.enum(["pass", "fail", "manual", "not-run"]),
  clauses: z.array(z.object({ kind: text, expected: text, observed: text, holds: z.boolean() })),
  unread: described(z.array(text), "Parts of the expectation that are left to the owner."),
  signedOff: described(z.boolean(), "The owner approved the manual part for this tree."),
  exitCode: described(maybeNumber, "Null when the command did not run, or did not end by itself."),
  durationMs: maybeNumber,
  reusedFrom: described(z.optional(text), "The time of the earlier run that stands for this one, if one does."),
  output: described(text, "The end of the output."),
  log: described(maybeText, "The folder with the whole output."),
  counts: described(
    z.object({
      passed: maybeNumber,
      failed: maybeNumber,
      skipped: maybeNumber,
      errors: maybeNumber,
      warnings: maybeNumber,
    }),
    "Null where unknown.",
  ),
  tests: z.object({
    failing: z.array(text),
    fixed: described(z.array(text), "Red at the freeze and green now."),
    missing: described(z.array(text), "Ran at the freeze, and did not run now."),
  }),
});

const verdictRuling = z.object({
  id: described(text, "Changes when the edit does. An approval in the lock names it."),
  goal: text,
  path: text,
  line: maybeNumber,
  test: described(maybeText, "Null for a ruling on a whole file."),
  ruling: z.enum(RULING_NAMES),
  why: text,
  before: described(maybeText, "The expectations that went, one on each line."),
  after: described(maybeText, "The expectations that came."),
  settled: described(z.nullable(z.enum(["allowed", "approved", "proposed"])), "Why it does not withhold done."),
});

const step = z.object({
  name: text,
  outcome: z.enum(["held", "failed", "not-run"]),
  tried: text,
  happened: text,
});

export const verdictSchema = z.object({
  schemaVersion: z.literal(1),
  verdict: described(z.nullable(verdictName), "Null when a gate had nothing to refuse and no claim to judge."),
  next: z.enum(["stop", "continue"]),
  summary: text,
  goals: z.array(goalVerdict),
  findings: z.array(verdictFinding),
  rulings: described(z.array(verdictRuling), "One for each change to a test or a setting."),
  criteria: z.array(criterionVerdict),
  steps: described(z.optional(z.array(step)), "What an audit tried."),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type VerdictName = z.infer<typeof verdictName>;
export type GoalVerdict = z.infer<typeof goalVerdict>;
export type VerdictFinding = z.infer<typeof verdictFinding>;
export type CriterionVerdict = z.infer<typeof criterionVerdict>;
export type Budget = NonNullable<GoalVerdict["budget"]>;
export type Trust = GoalVerdict["trust"];
export type VerdictRuling = z.infer<typeof verdictRuling>;
