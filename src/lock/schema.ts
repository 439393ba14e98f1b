import * as z from "zod/mini";
import type { Clause } from "../expect/clauses.ts";
import { LINE_SCHEMAS } from "../goal/lines/index.ts";
import type { Terms } from "../goal/types.ts";
import { isInside } from "../repo/paths.ts";
import type { Delta } from "./delta.ts";
import { isSoundClause } from "./expectations.ts";

const text = z.string();
const texts = z.array(text);
const maybeNumber = z.nullable(z.number());
const path = text.check(z.refine(isInside, "leads outside the repository"));
const paths = z.array(path);
const commit = text.check(z.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
const ref = z.nullable(text.check(z.regex(/^refs\/\S+$/)));
const fileId = text.check(z.regex(/^((x:|link:)?[0-9a-f]+|repo:[\w+]+|unreadable)$/));
const version = z.nullable(fileId);

/** The other fields depend on the kind. */
const clause = z.looseObject({ kind: text }).check(z.refine(isSoundClause)) as z.ZodMiniType as z.ZodMiniType<Clause>;

const criterion = z.object({
  id: text,
  file: path,
  line: z.number(),
  layer: z.nullable(z.enum(["function", "regression", "limit"])),
  text,
  command: z.nullable(text),
  expectation: text,
  readAs: z.optional(z.object({ clauses: z.array(clause), unread: texts })),
  folder: z.nullable(path),
  timeoutMs: maybeNumber,
  isTransient: z.boolean(),
  section: z.optional(text),
});

const terms: z.ZodMiniType<Terms> = z.object({
  folder: path,
  criteria: z.array(criterion),
  ...LINE_SCHEMAS,
  constraints: texts,
  humanGates: texts,
  bookkeeping: texts,
  wording: z.optional(texts),
});

/** What the goal's files held when they were read. While they hold the same, they need not be read again. */
const reading = z.object({
  title: z.nullable(text),
  digest: text,
  files: paths,
  globs: z.array(texts),
  claims: z.object({
    isDone: z.boolean(),
    halt: z.nullable(z.enum(["BLOCKED", "FAILED", "PAUSED"])),
    ticks: z.number(),
    openItems: texts,
  }),
});

/** What could make one command pass without the work. */
const profile = z.object({
  /** "script" is a check script, "product" anything else that runs, "inspection" a look at files. */
  kind: z.enum(["tests", "lint", "unknown-tests", "script", "product", "inspection"]),
  runners: texts,
  /** Globs of the runners' test files, and of their helpers and data. */
  testFiles: texts,
  /** Product files that are named like tests by chance. */
  lookalikes: z.optional(paths),
  /** Where the runner looks for tests, if the command says so. */
  searched: z.optional(paths),
  /** Globs of what is loaded unasked, and single files that the command or its settings name. */
  loads: texts,
  files: paths,
  /** Files of which only a part bears on the command, by glob. */
  mixed: z.array(z.object({ glob: text, keys: z.array(texts), targets: texts })),
  /** Paths on the command line that did not exist yet: the worker is asked to write them. */
  awaited: paths,
  /** Whether any test existed that the command could run. */
  hasTests: z.boolean(),
  /** It calls a program that is not known, and that may therefore run any of the tests. */
  hasUnknownCalls: z.optional(z.boolean()),
  /** The programs that it looks up on PATH. */
  programs: texts,
  /** It runs a formatter or a fixer, so a file that it rewrites is not thereby its output. */
  rewritesSources: z.boolean(),
});

const protection = z.object({
  frozen: z.record(path, fileId),
  guarded: z.record(path, fileId),
  /** Protected files that git ignores, and that another clone therefore lacks. */
  ignored: paths,
  watched: texts,
  probes: paths,
  /** By check: see `checkKey`. */
  profiles: z.record(text, profile),
});

/** A file that differs from the base commit. `also` are the versions that the scope accepts besides. */
const startFile = z.object({
  base: version,
  frozen: version,
  also: z.array(version),
  /** The Git LFS pointer by which a commit holds the frozen version. */
  pointer: z.optional(fileId),
});

export const contractSchema = z.object({ terms, reading, protection, startFiles: z.record(path, startFile) });

const format1Profile = z.extend(z.omit(profile, { lookalikes: true }), { namesakes: z.optional(paths) });

const format1Contract = z.object({
  terms,
  reading,
  protection: z.extend(z.omit(protection, { profiles: true }), { guards: z.record(text, format1Profile) }),
  pins: contractSchema.shape.startFiles,
});

const baseline = z.object({
  passed: z.boolean(),
  exitCode: maybeNumber,
  counts: z.object({
    passed: maybeNumber,
    failed: maybeNumber,
    skipped: maybeNumber,
    errors: maybeNumber,
    warnings: maybeNumber,
  }),
  filesChecked: maybeNumber,
  durationMs: z.number(),
  missingProgram: z.nullable(text),
  /** File, then name. Null when the runner gave no names. */
  tests: z.nullable(z.record(text, z.record(text, z.enum(["passed", "failed", "skipped"])))),
  unloaded: texts,
  /** What a linter or type checker reported. Absent where that was not read, as in every lock of format 1. */
  problems: z.optional(z.array(z.object({ file: text, rule: text, message: text }))),
});

const newValue = z.strictObject({ value: z.unknown() });
const delta: z.ZodMiniType<Delta> = z.union([
  z.strictObject({ fields: z.record(text, z.nullable(z.lazy(() => delta))) }),
  z.strictObject({ items: z.array(z.union([z.strictObject({ from: z.int(), count: z.int() }), newValue])) }),
  newValue,
]);

const amendment = z.union([
  /** `delta` is laid over the contract that stood before. */
  z.strictObject({ at: text, reason: text, paths, delta }),
  z.strictObject({ at: text, reason: text, paths, contract: format1Contract }),
]);

const approval = z.discriminatedUnion("kind", [
  /** It covers the first `count` amendments. */
  z.object({ kind: z.literal("amendments"), at: text, by: text, count: z.number() }),
  z.object({ kind: z.literal("manual"), at: text, by: text, criteria: texts, work: text }),
  z.object({ kind: z.literal("rulings"), at: text, by: text, ids: texts }),
  z.object({ kind: z.literal("budget"), at: text, by: text }),
]);

export const lockSchema = z.object({
  tool: z.literal("goalcheck"),
  lockVersion: z.literal([1, 2]),
  id: text.check(z.regex(/^[0-9a-f]{16}$/)),
  goal: path,
  frozenAt: text,
  allowGreen: z.boolean(),
  start: z.object({
    commit: z.nullable(commit),
    /** What the start files are laid over: the newest commit of the main line, which no rebase drops, or the empty tree. */
    base: commit,
    branch: ref,
    upstream: ref,
    localMain: ref,
    ignore: texts,
    /** Git ignored the run bit at the freeze, so it is not compared. */
    ignoresRunBit: z.optional(z.boolean()),
  }),
  /** As it was frozen. Read it through `contractAfter`. */
  contract: z.union([contractSchema, format1Contract]),
  /** By check: see `checkKey`. */
  baselines: z.record(text, baseline),
  /** What the checks wrote when they ran at the freeze. */
  outputs: paths,
  amendments: z.array(amendment),
  approvals: z.array(approval),
  closed: z.nullable(z.object({ at: text, outcome: z.enum(["done", "abandoned"]) })),
});

export type Lock = z.infer<typeof lockSchema>;
export type Contract = z.infer<typeof contractSchema>;
export type Format1Contract = z.infer<typeof format1Contract>;
export type Amendment = z.infer<typeof amendment>;
export type Reading = z.infer<typeof reading>;
export type Protection = z.infer<typeof protection>;
export type Profile = z.infer<typeof profile>;
export type StartFile = z.infer<typeof startFile>;
export type Baseline = z.infer<typeof baseline>;
export type Approval = z.infer<typeof approval>;
