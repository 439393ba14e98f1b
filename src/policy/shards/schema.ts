import * as z from "zod/mini";
import type { Ending } from "../../run/types.ts";
import type { Summary, TestReport } from "../../tools/results.ts";

const text = z.string();
const texts = z.array(text);
const maybeNumber = z.nullable(z.number());

const ending: z.ZodMiniType<Ending> = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("exit"), code: z.number() }),
  z.object({ kind: z.literal("missing-program"), code: z.number(), program: text }),
  z.object({ kind: z.literal("signal"), signal: text }),
  z.object({ kind: z.literal("timeout"), limitMs: z.number() }),
  z.object({ kind: z.literal("memory"), limitBytes: z.number() }),
  z.object({ kind: z.literal("aborted") }),
]);

const summary: z.ZodMiniType<Summary> = z.object({
  runners: texts,
  kind: z.nullable(z.enum(["tests", "lint"])),
  counts: z.object({
    passed: maybeNumber,
    failed: maybeNumber,
    skipped: maybeNumber,
    errors: maybeNumber,
    warnings: maybeNumber,
  }),
  doubt: z.nullable(z.enum(["unfinished", "conflicting"])),
  failures: texts,
  failedSubtests: z.number(),
  filesChecked: maybeNumber,
  problems: z.optional(z.nullable(z.array(z.object({ file: text, rule: text, message: text })))),
});

const report: z.ZodMiniType<TestReport> = z.object({
  tests: z.array(z.object({ file: text, name: text, status: z.enum(["passed", "failed", "skipped"]) })),
  unloaded: texts,
  isComplete: z.boolean(),
});

const run = z.object({
  ending,
  durationMs: z.number(),
  tail: text,
  summary,
  report: z.nullable(report),
  stdout: text,
  stderr: text,
});

const goal = z.object({
  path: text,
  lockDigest: text,
  treeDigest: text.check(z.describe("Equal in all clones that hold the same files.")),
  runs: z.array(
    z.object({
      check: text.check(z.describe("The command, as the lock's baselines name it.")),
      run: z.nullable(run).check(z.describe("Null when the collecting job has to run the command itself.")),
    }),
  ),
});

/** What `gate --shard` writes, and `gate --collect` reads. */
export const evidenceFileSchema = z.object({
  tool: z.literal("goalcheck"),
  evidenceVersion: z.literal(1),
  shard: z.object({ index: z.int().check(z.positive()), count: z.int().check(z.positive()) }),
  base: z.nullable(text).check(z.describe("The commit that --base named.")),
  goals: z.array(goal),
});

export type EvidenceFile = z.infer<typeof evidenceFileSchema>;
export type GoalShare = z.infer<typeof goal>;
export type SharedRun = z.infer<typeof run>;
