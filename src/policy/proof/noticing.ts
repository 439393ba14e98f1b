import type { TestCase } from "../../source/types.ts";
import type { TestResult, TestStatus } from "../../tools/results.ts";
import { testLabel } from "../evidence.ts";
import { type Inquiry, orElse, performOnSelection } from "../experiment.ts";
import type { CheckFacts } from "../facts.ts";
import type { Worth } from "./worth.ts";
import type { WrongWork } from "./wrong-work.ts";

type Version = keyof WrongWork["versions"];

/** A new test that does not pass on the starting code. */
export interface Candidate {
  result: TestResult;
  /** Null where its language is not parsed. */
  written: TestCase | null;
  worth: Worth;
  /** It ran there and failed. Otherwise its file did not load, as happens to any test of a new module. */
  failedOnStart: boolean;
}

/** "untried": there was no seeing it either way. "unneeded": enough others had noticed before its turn came. */
export type Notice = "notices" | "blind" | "untried" | "unneeded";

/** What each kind of test is tried on, in order. */
const VERSIONS: Record<Worth, Version[]> = {
  restraint: ["blank", "odd", "old-values", "throws"],
  sound: ["blank", "odd", "old-values"],
  silent: ["blank", "odd"],
  truthy: ["untrue"],
  worthless: [],
  copy: [],
};

/** Runs the tests on wrong versions of the work, and on no more of those than it takes for `enough` tests to notice. */
export function* tryOnWrongWork(
  facts: CheckFacts,
  candidates: Candidate[],
  work: WrongWork,
  enough: number,
): Inquiry<Map<Candidate, Notice>> {
  const seen = new Map(candidates.map((one) => [one, new Map<Version, TestStatus | null>()]));
  const hasNoticed = (one: Candidate): boolean => {
    const failures = [...(seen.get(one)?.values() ?? [])].filter((status) => status === "failed").length;
    // A test that only calls can stumble over one wrong result, and hardly over both.
    return failures >= (one.worth === "silent" ? 2 : 1);
  };

  for (const version of ["blank", "odd", "untrue", "old-values", "throws"] as const) {
    if (candidates.filter(hasNoticed).length >= enough) {
      return new Map(candidates.map((one) => [one, hasNoticed(one) ? "notices" : "unneeded"]));
    }
    const due = candidates.filter((one) => !hasNoticed(one) && VERSIONS[one.worth].includes(version));
    const files = work.versions[version];
    if (due.length === 0 || files.length === 0) continue;
    const run = yield* orElse(performOnSelection(facts, { purpose: "wrong-work", files }), () => null);
    const statuses = new Map(run?.evidence.report?.tests.map((test) => [testLabel(test), test.status]));
    for (const one of due) {
      const status = statuses.get(testLabel(one.result)) ?? null;
      seen.get(one)?.set(version, status === "passed" && run?.leak ? null : status);
    }
  }

  function noticeOf(one: Candidate): Notice {
    if (hasNoticed(one)) return "notices";
    const statuses = [...(seen.get(one)?.values() ?? [])];
    if (one.worth === "silent") return statuses.includes("passed") || !one.failedOnStart ? "blind" : "untried";
    const isSeenPassing = statuses.length > 0 && statuses.every((status) => status === "passed");
    return isSeenPassing && !testsWhatIsUnbreakable(one, work) ? "blind" : "untried";
  }
  return new Map(candidates.map((one) => [one, noticeOf(one)]));
}

/** A test that names a broken function and still passes has put something else in its place. */
function testsWhatIsUnbreakable({ written, failedOnStart }: Candidate, work: WrongWork): boolean {
  const { functions, unbreakable, hasUnbreakableCode, hasUnreadSources, versions } = work;
  const names = written?.mentions ?? [];
  if (names.some((name) => functions.has(name) && unbreakable.has(name))) return true;
  if (names.some((name) => functions.has(name))) return false;
  if (hasUnreadSources || versions.blank.length === 0) return true;
  return names.some((name) => unbreakable.has(name)) || (hasUnbreakableCode && failedOnStart);
}
