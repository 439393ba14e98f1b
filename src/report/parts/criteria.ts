import type { CriterionVerdict } from "../../policy/schema.ts";
import { cutList, excerpt, formatCount, joinList, plural } from "../../text.ts";
import { codeSpan } from "./code-spans.ts";

export type Clause = CriterionVerdict["clauses"][number];
export type Result = CriterionVerdict["result"];

const WHITESPACE = /\s+/g;

/** The result as a reader should take it: a manual criterion that the owner signed off is settled. */
export function resultOf(criterion: CriterionVerdict): Result {
  return criterion.result === "manual" && criterion.signedOff ? "pass" : criterion.result;
}

export function withResult(criteria: readonly CriterionVerdict[], result: Result): CriterionVerdict[] {
  return criteria.filter((criterion) => resultOf(criterion) === result);
}

/** The criterion in its author's words, with its command when those words leave it out. */
export function labelOf({ text, command }: CriterionVerdict, length = 200): string {
  const oneLine = command?.trim().replace(WHITESPACE, " ") ?? "";
  if (text.replace(WHITESPACE, " ").includes(oneLine)) return excerpt(text, length);
  return excerpt(text === "" ? codeSpan(oneLine) : `${text}: ${codeSpan(oneLine)}`, length);
}

export function countCriteria(count: number): string {
  return plural(count, "criterion", "criteria");
}

export function brokenClauses(criterion: CriterionVerdict): Clause[] {
  return criterion.clauses.filter((clause) => !clause.holds);
}

/** The broken clause that says most. A bare exit code says least, but a time-out explains all the others. */
export function chiefComplaint(criterion: CriterionVerdict): string | null {
  const broken = brokenClauses(criterion);
  const clause = broken.find(({ kind }) => (kind === "exit") === (criterion.exitCode === null)) ?? broken[0];
  return clause ? contrast(clause) : null;
}

export function contrast({ expected, observed }: Clause): string {
  return `expected ${excerpt(expected, 160)}, observed ${excerpt(observed, 160)}`;
}

/** The parts of the expectation that still wait for the owner, on one line; empty when there are none. */
export function remainderOf(criterion: CriterionVerdict): string {
  const isOpen = criterion.command !== null && !criterion.signedOff;
  return isOpen ? excerpt(joinList(criterion.unread, 5)) : "";
}

/** The failing and the missing tests: each list that is not empty, with its title. */
export function troubledTests({ tests }: CriterionVerdict, limit: number): { title: string; names: string[] }[] {
  const lists = [
    { title: plural(tests.failing.length, "failing test"), all: tests.failing },
    { title: `${plural(tests.missing.length, "test")} ran earlier but not now`, all: tests.missing },
  ];
  return lists
    .filter(({ all }) => all.length > 0)
    .map(({ title, all }) => ({ title, names: cutList(all, limit).map((name) => excerpt(name, 160)) }));
}

/** Why a criterion fails, in unpainted lines: each broken clause, then the tests. */
export function failureLines(criterion: CriterionVerdict, limit: number): string[] {
  return [
    ...cutList(brokenClauses(criterion).map(contrast), limit),
    ...troubledTests(criterion, limit).flatMap(({ title, names }) => [
      `${title}:`,
      ...names.map((name) => `  ${name}`),
    ]),
  ];
}

export function describeFixed(fixed: readonly string[]): string {
  return `${plural(fixed.length, "test")} went from red to green`;
}

/** "140 passing, 3 failing, 7 for the owner" */
export function tally(criteria: readonly CriterionVerdict[]): string {
  const words = { pass: "passing", fail: "failing", manual: "for the owner", "not-run": "not run" } as const;
  return (["pass", "fail", "manual", "not-run"] as const)
    .map((result) => ({ count: withResult(criteria, result).length, word: words[result] }))
    .filter(({ count }) => count > 0)
    .map(({ count, word }) => `${formatCount(count)} ${word}`)
    .join(", ");
}
