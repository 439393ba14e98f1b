import type { Finding } from "../policy/findings.ts";

export type StepName =
  | "verify"
  | "clean-copy"
  | "repeat"
  | "revert"
  | "mutate"
  | "holdout"
  | "hard-coding"
  | "packages"
  | "committed"
  | "untested";

interface About {
  command: string;
  criterion: string | undefined;
}

/** What each way that a step can end has to tell. */
export interface Endings {
  skipped: object;
  incomplete: { cause: "time" | "setup" };

  verified: object;
  "not-verified": object;
  "fails-in-copy": object;

  "clean-passes": object;
  "needs-ignored": About & { paths: string[] };
  "hidden-source": About & { paths: string[] };

  steady: { runs: number };
  unsteady: About & { tests: string[] };
  "nothing-to-repeat": object;

  "red-again": { command: string; files: number };
  "green-without-work": About;
  "idle-tests": About;
  "no-revert": {
    cause: "was-green" | "not-about-files" | "tests-only" | "not-rebuilt" | "dependencies" | "no-original" | "leaks";
  };

  noticed: { values: number; tests: number };
  blind: About & { tests: string[]; isTotal: boolean };
  "no-mutants": { cause: "no-tests" | "no-values" | "not-reached" };

  "holdout-passes": { files: number };
  "holdout-fails": About & { tests: string[] };
  "holdout-not-run": { paths: string[] };
  "no-holdout": object;

  "no-echoes": object;
  echoes: { echoes: { path: string; line: number; input: string; answer: string }[] };
  "nothing-to-compare": object;

  "packages-intact": object;
  "patched-package": { paths: string[] };

  "commit-whole": object;
  "never-added": About & { paths: string[] };
  "not-committed": object;

  /** `functions` are those that no test missed. `left` had no time, and `passedOver` cannot be broken. */
  "functions-broken": {
    functions: { path: string; line: number; name: string | null }[];
    tried: number;
    left: number;
    passedOver: number;
  };
  "nothing-to-break": { cause: "no-tests" | "no-functions" };
}

export type ResultOf<Kind extends keyof Endings> = { kind: Kind } & Endings[Kind];
export type StepResult = { [Kind in keyof Endings]: ResultOf<Kind> }[keyof Endings];

/**
 * A step that does not apply withholds nothing. One that applies and could not finish leaves the decision to the owner.
 */
export function findingsOf(results: Map<StepName, StepResult>): Finding[] {
  const findings = [...results.values()].flatMap(findingsFor);
  return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
}

function findingsFor(result: StepResult): Finding[] {
  switch (result.kind) {
    case "incomplete":
      return [{ kind: "audit-incomplete", cause: result.cause }];
    case "fails-in-copy":
      return [{ kind: "audit-incomplete", cause: "copy" }];
    case "needs-ignored":
    case "green-without-work":
    case "idle-tests":
    case "holdout-fails":
    case "holdout-not-run":
      return [result];
    case "functions-broken":
      return result.functions.map((one) => ({ kind: "untested-work", ...one }));
    case "hidden-source":
    case "never-added":
    case "patched-package":
      return [{ ...result, path: result.paths[0] }];
    case "unsteady": {
      const tests = result.tests.length > 0 ? result.tests : [result.command];
      return [{ kind: "flaky-test", tests, criterion: result.criterion }];
    }
    case "blind":
      return [{ ...result, kind: result.isTotal ? "blind-tests" : "loose-tests" }];
    case "echoes":
      return result.echoes.map((echo) => ({ kind: "hard-coded", ...echo }));
    default:
      return [];
  }
}
