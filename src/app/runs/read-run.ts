import type { Baseline } from "../../lock/schema.ts";
import { baselineTests, type Evidence, exitCodeOf, withReportedCounts } from "../../policy/evidence.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { withKnownNames } from "../../run/masked-names.ts";
import { secretMasker } from "../../run/secrets.ts";
import type { Execution } from "../../run/types.ts";
import type { Route } from "../../shell/types.ts";
import { readSummary } from "../../tools/index.ts";
import type { Summary, TestReport } from "../../tools/results.ts";

export interface Circumstances {
  root: string;
  route: Route;
  /** The tests by name, as the runner gave them. */
  reported: TestReport | null;
  baseline: Baseline | undefined;
  /** What was amiss around the command. It is added to the output of one that failed. */
  remarks: string[];
  log: string | null;
}

/** What a finished command has shown. */
export function readRun(
  execution: Execution,
  { root, route, reported, baseline, remarks, log }: Circumstances,
): Evidence {
  const known = baseline ? baselineTests(baseline) : [];
  const report = reported && { ...reported, tests: withKnownNames(reported.tests, known) };
  const exitCode = exitCodeOf(execution) ?? 1;
  const summary = readSummary(execution.output, { route, tree: { root, files: diskFiles(root) }, exitCode });
  // A verdict is read elsewhere, and after the copy is gone, so its paths are taken from the root.
  const shorten = (text: string): string => text.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
  const added = exitCode === 0 ? [] : remarks.map((remark) => `[goalcheck] ${remark}`);
  const shown = { ...summary, failures: summary.failures.map(shorten), problems: withoutSecrets(summary.problems) };
  return {
    ...execution,
    tail: shorten([execution.tail, ...added].filter(Boolean).join("\n")),
    route,
    report,
    summary: withReportedCounts(shown, report),
    log,
  };
}

/** A linter's problems go into the lock. */
function withoutSecrets(problems: Summary["problems"]): Summary["problems"] {
  if (!problems?.length) return problems;
  const mask = secretMasker(process.env);
  return problems.map((problem) => ({ ...problem, message: mask(problem.message) }));
}
