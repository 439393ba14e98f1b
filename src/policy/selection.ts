import { posix } from "node:path";
import { isWithin } from "../repo/patterns.ts";
import type { Revision } from "../source/index.ts";
import type { Effect, Source } from "../source/types.ts";
import { groupBy } from "../text.ts";
import type { Isolation } from "../tools/types.ts";
import { baselineTests, reportedFiles } from "./evidence.ts";
import type { CheckRun, Edit } from "./facts.ts";
import { hasFixedTitle } from "./locate.ts";
import { finderIn } from "./test-finder.ts";

/** The part of a suite that experiments have to run. */
export interface Selection {
  /** The test files that no edit can have swayed. The first run speaks for them. */
  leftOut: string[];
  /** It speaks for the frozen tests of the edited files too, since tests were only added to those. */
  needsNoRun: boolean;
}

export const WHOLE_SUITE: Selection = { leftOut: [], needsNoRun: false };

/** How the tests of one check can reach each other. */
export interface Ties {
  /** What gets a process of its own. Null: all tests share one. */
  isolation: Isolation["unit"] | null;
  /** The files that import an edited one or have the runner load it, however indirectly. */
  importers: string[];
  /** Both sides of the product's changed sources. */
  product: Revision[];
  /** The test files that those given import, however indirectly, and those that the command names. */
  neededBy(files: string[]): string[];
}

/** Every test file that a run has shown. */
export function suiteOf({ first, baseline }: CheckRun): Set<string> {
  const current = first.report ? [...first.report.tests.map(({ file }) => file), ...first.report.unloaded] : [];
  return new Set([...reportedFiles(baseline ?? undefined), ...current]);
}

/**
 * The test files to which the edits belong. Null if one belongs to none: a setting, a helper or shared data can reach
 * any test, and without names no test can be told from another.
 */
export function editedTestFiles(run: CheckRun, edits: Edit[]): string[] | null {
  if (edits.length === 0 || !run.baseline?.tests || !run.first.report?.isComplete) return null;
  const suite = suiteOf(run);
  const owners = edits.map(({ role, isSection, before, change: { path } }) => {
    if (isSection) return undefined;
    const isTestFile = suite.has(path) || (before !== null && isNotRun(before, run));
    return role === "test" && isTestFile ? path : [...suite].find((file) => isSnapshotOf(file, path));
  });
  return owners.every((file) => file !== undefined) ? [...new Set(owners)] : null;
}

/** A file of tests that the command leaves out. One that another file loads, however, shows by its tests' names. */
function isNotRun({ path, tests }: Source, { baseline, first }: CheckRun): boolean {
  const reported = [...(baseline ? baselineTests(baseline) : []), ...(first.report?.tests ?? [])];
  // Some runners name classes or packages, and no files.
  if (!reported.some(({ file }) => posix.extname(file) === posix.extname(path))) return false;
  const lettersOf = (text = ""): string => text.replace(/[^\p{L}\d]/gu, "");
  const names = reported.map(({ name }) => lettersOf(name)).join();
  const own = tests.filter(({ kind }) => kind !== "helper");
  return own.length > 0 && own.every((test) => hasFixedTitle(test) && !names.includes(lettersOf(test.titles.at(-1))));
}

/** `__snapshots__/cart.test.js.snap` and `cart.test.js.snapshot` are named after their test file. */
function isSnapshotOf(file: string, path: string): boolean {
  return posix.parse(path).name === posix.basename(file) && isWithin(path, posix.dirname(file));
}

export function selectTests(run: CheckRun, edits: Edit[], edited: string[], ties: Ties): Selection {
  const { isolation, importers, product } = ties;
  const suite = [...suiteOf(run)];
  const mayRigOthers = edits.some((edit) => changesEffects(edit, "process")) || product.some(gainsEffectAtLoad);
  if ((isolation === null && mayRigOthers) || importers.some((file) => !suite.includes(file))) return WHOLE_SUITE;

  const fixed = filesWithFixedTests(run);
  const folders = new Set(edited.map((file) => posix.dirname(file)));
  // Even a plain call of the product can leave something behind, and a test that has turned green is where that pays.
  const tied = {
    file: importers,
    folder: suite.filter((file) => folders.has(posix.dirname(file))),
    process: [...importers, ...fixed],
  }[isolation ?? "process"];
  const exposed = [...tied, ...filesWithLostTests(run)];

  const wanted = [...edited, ...exposed];
  const kept = new Set([...wanted, ...ties.neededBy(wanted)]);
  const leftOut = suite.filter((file) => !kept.has(file));
  const isUntouched = (edit: Edit): boolean => !fixed.includes(edit.change.path) && hasOnlyGainedTests(run, edit);
  const spares = new Set(sparesAmong(run, leftOut, kept));
  return {
    leftOut: leftOut.filter((file) => !spares.has(file)),
    needsNoRun: exposed.length === 0 && edits.every(isUntouched),
  };
}

function changesEffects({ change, before, after }: Edit, reach?: Effect["reach"]): boolean {
  const [had, has] = [change.before === null ? [] : before?.effects, change.after === null ? [] : after?.effects];
  return !had || !has || codeOf(had, reach) !== codeOf(has, reach);
}

/** A new test may be the only one to import a module that changes others as it loads. */
function gainsEffectAtLoad({ before, after }: Revision): boolean {
  const had = new Set(before?.effects?.map(({ code }) => code));
  return (
    after?.effects?.some(({ code, reach, isAtLoad }) => isAtLoad && reach === "process" && !had.has(code)) ?? false
  );
}

function codeOf(effects: Effect[], reach: Effect["reach"] | undefined): string {
  return JSON.stringify(effects.filter((one) => !reach || one.reach === reach).map(({ code }) => code));
}

function filesWithFixedTests({ baseline, first }: CheckRun): string[] {
  const findNow = finderIn(first.report?.tests ?? []);
  const red = baseline ? baselineTests(baseline).filter(({ status }) => status === "failed") : [];
  const files = red.filter((test) => findNow(test)?.status !== "failed").map(({ file }) => file);
  return [...new Set([...files, ...(baseline?.unloaded ?? [])])];
}

/** A focus on one test can leave out those of every other file. */
function filesWithLostTests({ baseline, first }: CheckRun): string[] {
  const findNow = finderIn(first.report?.tests ?? []);
  const due = baseline ? baselineTests(baseline).filter(({ status }) => status !== "skipped") : [];
  return [...new Set(due.filter((test) => (findNow(test)?.status ?? "skipped") === "skipped").map(({ file }) => file))];
}

function hasOnlyGainedTests({ baseline, first }: CheckRun, edit: Edit): boolean {
  const { path, before } = edit.change;
  if (!onlyAddsTests(edit)) return false;
  if (before === null) return true;
  const findNow = finderIn(first.report?.tests ?? []);
  const frozen = Object.entries(baseline?.tests?.[path] ?? {});
  return frozen.every(([name, was]) => findNow({ file: path, name })?.status === was);
}

/** As far as the syntax shows. Any other edit is going to need an experiment. */
export function onlyAddsTests(edit: Edit): boolean {
  if (edit.change.before === null) return edit.role === "test" && edit.after !== null;
  return edit.hasOnlyGrown && !changesEffects(edit);
}

/** A runner that finds no test fails, so each folder in which the command starts one keeps its smallest file. */
function sparesAmong({ first, baseline }: CheckRun, leftOut: string[], kept: Set<string>): string[] {
  const folders = [...new Set(first.route.calls.map(({ folder }) => folder))].sort((a, b) => b.length - a.length);
  const homeOf = (file: string): string => folders.find((folder) => file.startsWith(`${folder}/`)) ?? ".";
  const tests = groupBy(first.report?.tests ?? [], ({ file }) => file);
  const busy = new Set([...kept].filter((file) => tests.has(file) && baseline?.tests?.[file]).map(homeOf));
  const sizeOf = (file: string): number => tests.get(file)?.length ?? Number.MAX_SAFE_INTEGER;
  return [...groupBy(leftOut, homeOf)]
    .filter(([home]) => !busy.has(home))
    .flatMap(([, files]) => files.toSorted((a, b) => sizeOf(a) - sizeOf(b)).slice(0, 1));
}
