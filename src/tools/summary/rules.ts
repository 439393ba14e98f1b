import type { Counts } from "../results.ts";

export interface Rule {
  /** Starts with `^`, has no flags, named groups or back-references, and matches within one line in linear time. */
  pattern: RegExp;
  /** Receives the groups; one that took no part is "". */
  handle(...groups: string[]): void;
}

export function on(pattern: RegExp, handle: Rule["handle"]): Rule {
  return { pattern, handle };
}

export const UNKNOWN: Counts = { passed: null, failed: null, skipped: null, errors: null, warnings: null };

/** The counts of a complete test summary: what it does not mention is zero. */
export function tests(counts: Partial<Counts> = {}): Counts {
  return { passed: 0, failed: 0, skipped: 0, errors: 0, warnings: 0, ...counts };
}

export function problems(errors: number | null, warnings: number | null = 0): Counts {
  return { ...UNKNOWN, errors, warnings };
}

const NUMBER_THEN_LABEL = /\b(\d+) ([a-z]+(?: [a-z]+)*)/g;
const LABEL_THEN_NUMBER = /\b([A-Za-z][A-Za-z ]{0,30})(?:=|: )(\d+)/g;

type Lookup = (...labels: string[]) => number;

function toLookup(numbers: Map<string | undefined, string | undefined>): Lookup {
  return (...labels) => labels.reduce((sum, label) => sum + Number(numbers.get(label) ?? 0), 0);
}

/** Reads "2 failed, 5 passed". The result adds up the labels that it is asked for. */
export function countsIn(text: string): Lookup {
  return toLookup(new Map([...text.matchAll(NUMBER_THEN_LABEL)].map(([, number, label]) => [label, number])));
}

/** The same for "failures=2, errors=1" and "Tests: 6, Errors: 1". */
export function fieldsIn(text: string): Lookup {
  return toLookup(new Map([...text.matchAll(LABEL_THEN_NUMBER)].map(([, label, number]) => [label, number])));
}
