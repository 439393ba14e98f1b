import { demandsTests } from "../expect/parse.ts";
import type { Criterion, Goal } from "../goal/types.ts";
import type { Protection } from "../lock/schema.ts";
import { isTestPath } from "../protect/conventions.ts";
import { unknownRunnerOn } from "../protect/unknown-runners.ts";
import type { Files } from "../repo/files.ts";
import { pathMatcher } from "../repo/patterns.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { runnersOn } from "../tools/index.ts";
import { allHold, expectationOf, type Outcome } from "./criterion.ts";
import type { Finding, Place } from "./findings.ts";

export interface Waivers {
  /** For a refactor: the criteria may pass already, and done then needs a change to the tree. */
  allowGreen?: boolean;
  /** A program that a criterion calls may be missing. */
  allowMissing?: boolean;
}

function placeOf({ id, file, line }: Criterion): Place {
  return { criterion: id, path: file, line };
}

/** Where the goal would be met, in part or whole, before any work. */
export function greenAtStart({ terms }: Goal, outcomes: Map<Criterion, Outcome>): Finding[] {
  const passes = (criterion: Criterion): boolean => {
    const outcome = outcomes.get(criterion);
    return outcome !== undefined && allHold(outcome.clauses) && expectationOf(criterion).unread.length === 0;
  };
  const early = terms.criteria.filter((criterion) => criterion.layer === "function" && passes(criterion));
  if (early.length > 0) return early.map((one) => ({ kind: "already-green", command: one.command, ...placeOf(one) }));
  return terms.criteria.every(passes) ? [{ kind: "already-green", command: null }] : [];
}

/** A spec whose commands all pass already. Done then needs a change to the tree, since ticks are no work. */
export function isProvedByNothing({ terms }: Goal, outcomes: Map<Criterion, Outcome>): boolean {
  return terms.wording !== undefined && [...outcomes.values()].every(({ clauses }) => allHold(clauses));
}

/** What the baseline run says against a freeze, or as a warning. */
export function baselineFindings(
  outcomes: Map<Criterion, Outcome>,
  protection: Protection,
  waivers: Waivers,
): Finding[] {
  return [...outcomes].flatMap(([criterion, outcome]): Finding[] => {
    const { ending } = outcome.evidence;
    const about = { command: criterion.command ?? "", ...placeOf(criterion) };
    if (ending.kind === "missing-program") {
      return waivers.allowMissing ? [] : [{ kind: "not-installed", program: ending.program, ...about }];
    }
    if (allHold(outcome.clauses)) return [];
    if (criterion.layer === "limit") return [{ kind: "limit-fails", ...about }];
    if (ending.kind === "timeout") return [{ kind: "unwinnable", cause: "does-not-end", ...about }];
    if (blamesFrozenFile(outcome, protection))
      return [{ kind: "unwinnable", cause: "problems-in-frozen-files", ...about }];
    return criterion.layer === "regression" ? [{ kind: "regression-fails", ...about }] : [];
  });
}

function blamesFrozenFile({ evidence }: Outcome, { frozen }: Protection): boolean {
  if (evidence.summary.kind !== "lint") return false;
  const mentioned = [...evidence.summary.failures, evidence.tail].flatMap((text) => text.split(/[\s:(]+/));
  // Some linters print absolute paths, so every ending of a path is tried.
  const endings = mentioned.flatMap((word) => word.split("/").map((_, index, parts) => parts.slice(index).join("/")));
  return endings.some((path) => Object.hasOwn(frozen, path));
}

/** The test commands that no known runner spoke for, and that wrote no report. */
export function unknownRunners(outcomes: Map<Criterion, Outcome>, { guarded }: Protection, files: Files): Finding[] {
  const hasTests = (): boolean => Object.keys(guarded).some(isTestPath);
  return [...outcomes].flatMap(([criterion, { evidence }]): Finding[] => {
    const { route, report, summary, ending } = evidence;
    const isHeard =
      runnersOn(route).every(({ kind }) => kind !== "tests") && (report !== null || summary.kind === "tests");
    if (isHeard || ending.kind === "missing-program") return [];
    const program = unknownRunnerOn(route, files, { demandsTests: demandsTests(expectationOf(criterion)), hasTests });
    return program === null ? [] : [{ kind: "unknown-runner", program, ...placeOf(criterion) }];
  });
}

/** A misspelt path protects nothing. */
export function emptyFrozenEntries({ path, terms }: Goal, { frozen }: Protection): Finding[] {
  const files = Object.keys(frozen);
  return terms.frozen
    .filter((entry) => !entry.startsWith("!") && !files.some(pathMatcher([entry])))
    .map((entry) => ({ kind: "nothing-protected", path, entry }));
}

export function rewrittenFrozenFiles(before: Snapshot, after: Snapshot, { frozen }: Protection): Finding[] {
  return [...after.differences]
    .filter(([path, { now }]) => Object.hasOwn(frozen, path) && now?.id !== before.differences.get(path)?.now?.id)
    .map(([path]) => ({ kind: "frozen-output", path }));
}
