import { posix } from "node:path";
import type { Profile } from "../lock/schema.ts";
import { type Files, readText, spelled } from "../repo/files.ts";
import { isInside } from "../repo/paths.ts";
import { escapeGlob, globMatcher } from "../repo/patterns.ts";
import { comparesAnything, isInspection } from "../shell/inspection.ts";
import { resolvePath } from "../shell/paths.ts";
import type { Call, Route, Step } from "../shell/types.ts";
import { INLINE_TESTS, maySayNothing, type Runner, rewritesSources } from "../tools/index.ts";
import { MAKEFILES } from "../tools/tasks/look-ups.ts";
import { referenceOutputs } from "./comparisons.ts";
import { isCheckScript, isTestCommand, isTestPath } from "./conventions.ts";
import { BUILD_SECTION } from "./mixed/format.ts";
import { filesNamedBy, helpersOf, referencedFiles } from "./references.ts";
import { KINDS_WITH_TESTS } from "./roles.ts";
import { includedVariables, inlineTestFiles, workspaceLists } from "./sections.ts";
import { isLookalike, supportOf } from "./support.ts";
import { likelySettings, scriptRunsTests, shellScriptsOn, unknownCalls, unknownTestCalls } from "./unknown-runners.ts";

export interface ProfileSources {
  route: Route;
  /** Those on the route, and those that the output showed. */
  runners: Runner[];
  /** The test files that a run named. */
  reported: string[];
  /** Every file of the project that git does not ignore. */
  paths: string[];
  files: Files;
}

const LOADED_BY_STEP: Record<Step["kind"], string[]> = {
  "package-script": ["**/.npmrc", "**/.yarnrc", "**/.yarnrc.yml", "**/.pnpmfile.cjs"],
  "make-target": [],
  task: [],
};

/** Works out, at the freeze, what could make a command pass without the work. */
export function profileFor({ route, runners, reported, paths, files }: ProfileSources): Profile {
  const operands = route.calls.flatMap(pathsNamedBy).map((path) => spelled(files, path));
  const defaults = runners.flatMap((runner) => runner.testFiles);
  const isDefaultTest = globMatcher(defaults);
  const inline = runners.flatMap(({ inlineTests }) =>
    inlineTests && !inlineTests.enabledBy ? inlineTests.sources : [],
  );
  const holdsProductToo = globMatcher(inline);
  const unusual = reported.filter((path) => !isDefaultTest(path) && !holdsProductToo(path) && isOnlyTests(path, files));
  const testFiles = [...defaults, ...unusual.map(escapeGlob)];

  const likely = likelySettings(route);
  const loads = unique([...[...runners, likely].flatMap(({ loads }) => loads), ...route.steps.flatMap(loadedBy)]);
  const mixed = [
    ...runners.flatMap((runner) => runner.mixed.map(({ file, keys }) => ({ glob: `**/${file}`, keys, targets: [] }))),
    ...runners.flatMap(({ buildFiles = [] }) =>
      buildFiles.map(({ file }) => ({ glob: `**/${file}`, ...BUILD_SECTION })),
    ),
    ...likely.mixed,
    ...inline.map((glob) => ({ glob, keys: [], targets: [] })),
    ...route.steps.filter((step) => isGuardedStep(step, route.steps)).map(sectionOf),
  ];
  const settings = paths.filter(
    globMatcher([...loads, ...mixed.filter(({ keys }) => keys.length).map(({ glob }) => glob)]),
  );
  const checkScripts = route.scripts.filter(isCheckScript);
  const runsTests = reported.length > 0 || scriptRunsTests(route, files) || unknownTestCalls(route).length > 0;
  const kind = kindOf(route, runners, checkScripts.length > 0 || operands.some(isTestPath), runsTests);
  const wrappers = runners.length > 0 || runsTests ? shellScriptsOn(route) : [];
  const named = route.calls.filter((call) => runners.some((runner) => runner.isCalledBy(call)));
  const loaded = [
    ...named.flatMap((call) => filesNamedBy(call, files)),
    ...checkScripts.flatMap((script) => helpersOf(script, files)),
  ];

  const project = { paths, files };
  const isRun = new Set([...reported, ...operands, ...route.scripts]);
  const lookalikes = paths.filter((path) => !isRun.has(path) && isLookalike(path, files));
  const isTest = globMatcher(testFiles);
  const tests = paths.filter((path) => (isTestPath(path) || isTest(path)) && !lookalikes.includes(path));
  const support = KINDS_WITH_TESTS.includes(kind) ? supportOf(unique([...tests, ...checkScripts]), project) : [];
  const withInlineTests = inlineTestFiles(route, settings, reported, project).filter((path) => !holdsProductToo(path));
  const searched = searchedBy(named, runners, files);

  return {
    kind,
    runners: runners.map(({ name }) => name),
    testFiles: unique([...testFiles, ...support.map(escapeGlob)]),
    ...(lookalikes.length > 0 && { lookalikes }),
    ...(searched && { searched }),
    loads,
    files: unique([
      ...wrappers,
      ...loaded,
      ...referencesOf([...settings, ...loaded], runners, files),
      ...referenceOutputs(route.calls, paths),
    ]).sort(),
    mixed: [
      ...mixed,
      ...withInlineTests.map((path) => ({ glob: escapeGlob(path), keys: [], targets: [] })),
      ...includedVariables(route.steps, project),
      ...workspaceLists(route.steps, files),
    ],
    awaited: unique(operands.filter((path) => files.kind(path) === null && files.glob([path]).length === 0)),
    hasTests:
      reported.length + withInlineTests.length > 0 ||
      tests.some(testFiles.length > 0 && !maySayNothing(route, true) ? isTest : isTestPath),
    ...(tests.length > 0 && unknownCalls(route).length > 0 && { hasUnknownCalls: true }),
    programs: route.programs,
    rewritesSources: rewritesSources(route),
  };
}

function kindOf(route: Route, runners: Runner[], hasOwnCheck: boolean, runsTests: boolean): Profile["kind"] {
  if (runners.some(({ kind }) => kind === "tests")) return "tests";
  if (route.steps.length === 0 && isInspection(route)) return "inspection";
  if (isInspection(route) && comparesAnything(route)) return "script";
  if (hasOwnCheck && route.scripts.length > 0) return "script";
  if (runsTests) return "unknown-tests";
  if (runners.length > 0) return "lint";
  const words = [
    ...route.steps.map(({ name }) => name),
    ...route.calls.flatMap(({ program, args }) => [program === "test" ? "" : program, ...args.slice(0, 3)]),
  ];
  if (words.some(isTestCommand)) return "unknown-tests";
  return hasOwnCheck ? "script" : "product";
}

/** A runner may name a source file, for a doctest or an in-source test, and that is still the product. */
function isOnlyTests(path: string, files: Files): boolean {
  const text = readText(files, path);
  return text !== null && !INLINE_TESTS.some(({ mark }) => mark.test(text));
}

/** `pytest tests` collects nothing outside that folder. Null when the calls may look anywhere. */
function searchedBy(calls: Call[], runners: Runner[], files: Files): string[] | null {
  const places = calls.map((call) =>
    runners
      .flatMap((runner) => (runner.isCalledBy(call) && runner.searches?.(call)) || [])
      .flatMap((arg) => resolvePath(call.folder, arg) ?? [])
      .map((path) => spelled(files, path.replace(/\/$/, "")))
      .filter((path) => files.kind(path) !== null),
  );
  const isNarrow = (list: string[]): boolean => !list.includes(".") && list.some((path) => isTestPath(`${path}/`));
  return places.length > 0 && places.every(isNarrow) ? unique(places.flat()) : null;
}

function pathsNamedBy({ args, folder }: Call): string[] {
  return args
    .filter((arg) => !arg.startsWith("-") && /^[^\s:]*[./]/.test(arg) && !arg.endsWith("..."))
    .map((arg) => posix.join(folder, arg.replace(/::.*/s, "")))
    .filter(isInside);
}

/** A script that does not exist yet is the worker's to write. One that would run around an existing script is not. */
function isGuardedStep(step: Step, steps: Step[]): boolean {
  const wraps = (other: Step): boolean => other.exists && [`pre${other.name}`, `post${other.name}`].includes(step.name);
  return step.exists || steps.some(wraps);
}

function sectionOf({ kind, file, name, keys }: Step): Profile["mixed"][number] {
  const glob = escapeGlob(file);
  return kind === "make-target"
    ? { glob, keys: [], targets: [name] }
    : { glob, keys: keys ?? [["scripts", name]], targets: [] };
}

function loadedBy({ kind, file, exists, loads = [] }: Step): string[] {
  if (!exists) return [];
  const preferred = MAKEFILES.slice(0, Math.max(0, MAKEFILES.indexOf(posix.basename(file))));
  return [
    ...LOADED_BY_STEP[kind],
    ...loads,
    ...preferred.map((name) => escapeGlob(posix.join(posix.dirname(file), name))),
  ];
}

function referencesOf(settings: string[], runners: Runner[], files: Files): string[] {
  const seen = new Set(settings);
  const found = new Set<string>();
  for (const path of seen) {
    for (const reference of referencedFiles(path, readText(files, path) ?? "", files, runners)) {
      found.add(reference);
      seen.add(reference);
    }
  }
  return [...found];
}

function unique(items: string[]): string[] {
  return [...new Set(items)];
}
