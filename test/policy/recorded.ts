import { parseExpectation } from "../../src/expect/parse.ts";
import { changeOf } from "../../src/lock/changes.ts";
import { describeEdits, removedWords } from "../../src/policy/edits.ts";
import { toBaseline } from "../../src/policy/evidence.ts";
import { examine } from "../../src/policy/examine.ts";
import { wrongWorkOf } from "../../src/policy/proof/wrong-work.ts";
import { nameOf } from "../../src/policy/rulings/ruling.ts";
import { WHOLE_SUITE } from "../../src/policy/selection.ts";
import { roleFinder } from "../../src/protect/roles.ts";
import { changedCode } from "../../src/source/breaking/index.ts";
import { loadParsers, readSource } from "../../src/source/index.ts";

/** The results of one run: each test's status by "file > name", or "unloaded" for a file. */
export type Results = Record<string, "passed" | "failed" | "skipped" | "unloaded">;
type Texts = Record<string, string | null>;

/** The files of a piece of work, and what each run of its check showed. An experiment that is not listed fails the test. */
export interface Recording {
  expectation?: string;
  frozen: Texts;
  /** Only the files that differ. Null removes one. */
  edited?: Texts;
  baseline: Results;
  first: Results;
  /** By purpose. The control gives what the first run gave, unless it is listed. */
  experiments?: Record<string, Results | Results[]>;
}

const PROFILE = {
  kind: "tests",
  runners: [],
  testFiles: [],
  loads: ["runner.config.json"],
  files: [],
  mixed: [],
  awaited: [],
  hasTests: true,
  programs: [],
  rewritesSources: false,
};

export function evidenceOf(results: Results) {
  const entries = Object.entries(results);
  const unloaded = entries.filter(([, status]) => status === "unloaded").map(([file]) => file);
  const tests = entries
    .filter(([, status]) => status !== "unloaded")
    .map(([label, status]) => ({ file: label.split(" > ")[0], name: label.replace(/^.*? > /, ""), status }));
  const count = (wanted) => tests.filter(({ status }) => status === wanted).length;
  const counts = {
    passed: count("passed"),
    failed: count("failed"),
    skipped: count("skipped"),
    errors: unloaded.length,
    warnings: null,
  };
  return {
    ending: { kind: "exit", code: counts.failed + counts.errors > 0 ? 1 : 0 },
    durationMs: 1,
    output: { pieces: () => [] },
    tail: "the end of the output",
    route: { calls: [], steps: [], scripts: [], programs: [] },
    summary: { runners: [], kind: "tests", counts, doubt: null, failures: [], failedSubtests: 0, filesChecked: null },
    report: { tests, unloaded, isComplete: true },
    log: null,
  };
}

async function factsOf({ expectation = "0 failed", frozen, edited = {}, baseline, first }: Recording) {
  const current = { ...frozen, ...edited };
  await loadParsers(Object.keys(current));
  const parse = (path, text) => (typeof text === "string" ? readSource(path, text) : null);
  const findRole = roleFinder(PROFILE);
  const reversals = Object.keys(edited).map((path) => ({
    change: changeOf(path, frozen[path] ? "1" : null, edited[path] === null ? null : "2"),
    content: frozen[path] ? { bytes: Buffer.from(frozen[path]), type: "file" } : null,
    role: findRole(path).role.replace("test-data", "data"),
    isSection: false,
  }));
  const ofProduct = reversals.filter(({ role }) => role === "product");
  const product = ofProduct.map(({ change: { path } }) => ({
    path,
    before: parse(path, frozen[path]),
    after: parse(path, edited[path]),
  }));
  const files = {
    read: (path) => (typeof current[path] === "string" ? Buffer.from(current[path]) : null),
    kind: (path) => (typeof current[path] === "string" ? "file" : null),
    glob: () => [],
  };
  const code = product.flatMap(
    ({ path, after }) => (after && changedCode(path, frozen[path] ?? null, after.text)) ?? [],
  );
  const oldTests = Object.entries(frozen).flatMap(([path, text]) => parse(path, text)?.tests ?? []);
  const atFreeze = evidenceOf(baseline);
  return {
    check: { key: "check", command: "run-tests", folder: ".", criteria: [{ id: "c" }] },
    expectations: [parseExpectation(expectation, "run-tests")],
    profile: PROFILE,
    baseline: toBaseline(atFreeze, atFreeze.ending.code === 0, false),
    first: evidenceOf(first),
    edits: describeEdits(
      reversals.filter(({ role }) => role !== "product"),
      { files, findRole, loaded: [], isSetUp: () => false, product },
    ),
    product: { reversals: ofProduct, removed: removedWords(product) },
    selection: WHOLE_SUITE,
    wrongWork: { ...wrongWorkOf(code, ofProduct), oldTests },
    released: { tests: new Set(), hasSettings: false },
    silencing: { revisions: [], hiddenLocally: [], departures: [], isAllowed: false },
    testFiles: new Map(
      Object.entries(current).flatMap(([path, text]) => (text ? [[path, { text, source: parse(path, text) }]] : [])),
    ),
    hasChanges: reversals.length > 0,
    moves: new Map(),
    earlierResults: null,
    earlierCycles: null,
  };
}

/** Runs the policy on a recording. A ruling is written "ruling reason test", with "!" where `Allow:` does not cover it. */
export async function replay(recording: Recording) {
  const experiments = { control: recording.first, ...recording.experiments };
  const asked: string[] = [];
  const inquiry = examine(await factsOf(recording));
  let step = inquiry.next();
  while (!step.done) {
    const { purpose } = step.value;
    if (!experiments[purpose]) throw new Error(`The policy asked for ${purpose}, after ${asked.join(", ")}.`);
    const runs = [experiments[purpose]].flat();
    const results = runs[asked.filter((one) => one === purpose).length] ?? runs.at(-1);
    asked.push(purpose);
    step = inquiry.next({ evidence: evidenceOf(results), leak: null });
  }
  const { rulings, outcomes, findings } = step.value;
  const labelOf = (one) =>
    `${nameOf(one)}${one.needsOwner && nameOf(one) === "revised" ? "!" : ""} ${one.reason} ${one.test ?? one.path}`;
  return {
    rulings: rulings.map(labelOf),
    unmet: outcomes[0].clauses.filter(({ holds }) => !holds).map(({ observed }) => observed),
    findings: findings.map(({ kind }) => kind),
  };
}
