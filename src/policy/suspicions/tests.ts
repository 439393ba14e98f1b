import type { Baseline } from "../../lock/schema.ts";
import type { Product } from "../../source/product/types.ts";
import type { Source, TestCase } from "../../source/types.ts";
import { baselineTests } from "../evidence.ts";
import { piecesOf, signatureOf } from "./examples.ts";
import { isEdge } from "./oddity.ts";
import { telltales } from "./singled-out.ts";
import type { KnownTest, ProductFile } from "./types.ts";

/** What the runs at the freeze say of the tests. Runners name them in many ways, so only their titles are compared. */
export interface Start {
  failedTitles: Set<string>;
  passedTitles: Set<string>;
  /** Null when something was red, and no runner has named its file. */
  redFiles: Set<string> | null;
}

const TITLE_BREAK = / > |::|\/|\[.*/s;

export function startOf(baselines: Baseline[], isFile: (path: string) => boolean): Start {
  const tests = baselines.flatMap(baselineTests);
  const titles = (status: string): Set<string> =>
    new Set(
      tests
        .filter((test) => test.status === status)
        .flatMap(({ name }) => [
          name.split(" > ").at(-1) ?? name,
          ...name.split(TITLE_BREAK),
          ...name.split(".").slice(-1),
        ]),
    );
  const redFilesOf = (baseline: Baseline): string[] => [
    ...baseline.unloaded,
    ...baselineTests(baseline).flatMap(({ file, status }) => (status === "passed" ? [] : file)),
  ];
  const red = baselines.filter(({ passed }) => !passed).map(redFilesOf);
  const areNamed = red.every((files) => files.length > 0 && files.every(isFile));
  return {
    failedTitles: titles("failed"),
    passedTitles: titles("passed"),
    redFiles: areNamed ? new Set(red.flat()) : null,
  };
}

/** The tests of a file as it was frozen, and those that the worker has added or rewritten since. */
export function testsOf(frozen: Source | null, now: Source | null, start: Start): KnownTest[] {
  const known = (path: string, test: TestCase, was: KnownTest["was"]): KnownTest => {
    const { titles, assertions, mentions } = test;
    return { label: [path, ...titles].join(" > "), was, assertions, mentions };
  };
  const codes = new Set(frozen?.tests.map(({ code }) => code));
  return [
    ...(frozen?.tests.map((test) => known(frozen.path, test, wasRed(frozen.path, test, start) ? "red" : "green")) ??
      []),
    ...(now?.tests.filter(({ code }) => !codes.has(code)).map((test) => known(now.path, test, "own")) ?? []),
  ];
}

export function wasRed(path: string, { titles }: TestCase, { failedTitles, passedTitles, redFiles }: Start): boolean {
  const title = titles.findLast((one) => !one.includes("*")) ?? "";
  if (redFiles && !redFiles.has(path)) return false;
  return failedTitles.has(title) || failedTitles.has(title.replaceAll(" ", "_")) || !passedTitles.has(title);
}

/** Cases that are kept as data: each row or entry is taken for an input and its answer. */
export function casesOf(path: string, { choices }: Product): KnownTest {
  const assertions = choices.map(({ keys, answer }) => ({
    subject: "",
    calls: [],
    relation: "==",
    strength: "exact" as const,
    inputs: keys.map((value) => JSON.stringify(value)),
    expected: (answer ?? []).map((value) => JSON.stringify(value)),
  }));
  return { label: path, was: "red", assertions, mentions: [] };
}

/** The files that a red test names, or whose folder it names. */
export function dataReadBy(tests: KnownTest[], paths: string[]): string[] {
  const strings = tests.flatMap(({ was, mentions }) =>
    was === "red" ? mentions.filter((word) => word[0] === '"') : [],
  );
  const named = new Set(strings.flatMap((word) => word.split(/["/]/)));
  return paths.filter((path) => path.split("/").some((part) => named.has(part)));
}

/** A test file can only bear on the new branches, entries and lists if it has one of these words. */
export function wordsToSeek(files: ProductFile[], earlier: Product[]): Set<string> {
  const old = new Set(earlier.flatMap(({ choices }) => choices.map(signatureOf)));
  const values = files.flatMap(({ now }) => [
    ...now.choices.filter((choice) => !old.has(signatureOf(choice))).map(({ keys }) => keys),
    ...now.sequences.flatMap(({ answers }) => answers),
  ]);
  values.push(telltales(files, earlier).map(({ text }) => text));
  return new Set(
    values
      .flat()
      .flatMap(piecesOf)
      .filter((piece) => !isEdge(piece) || /^\p{L}$/u.test(piece)),
  );
}
