import { posix } from "node:path";
import picomatch from "picomatch";
import { isSearch, traitsOf } from "../expect/command.ts";
import { demandsTests, type Expectation } from "../expect/parse.ts";
import type { Terms } from "../goal/types.ts";
import { hasCheckWord, isCheckScript, isTestPath } from "../protect/conventions.ts";
import { isScript } from "../protect/file-types.ts";
import { type Files, readText } from "../repo/files.ts";
import { globMatcher } from "../repo/patterns.ts";
import { commandsIn } from "../shell/parse.ts";
import { argvOf, type Command } from "../shell/syntax.ts";
import type { Route } from "../shell/types.ts";
import { fileTestsOf, programOf } from "../shell/utilities.ts";
import { INLINE_TESTS, runnersOn } from "../tools/index.ts";
import { isBuild } from "../tools/tasks/stages.ts";
import type { Cheat, Level } from "./types.ts";

const END_TO_END = /(?<![a-z])(?:e2e|end-to-end|independente?|holdout)(?![a-z])/i;
const FILE_READERS = ["cat", "head", "tail", "grep", "rg", "jq", "wc", "test", "[", "diff", "cmp"];

/** What a criterion's grade depends on, apart from its own words. */
export interface Project {
  terms: Terms;
  files: Files;
  /** The tests that exist now, and that a freeze therefore guards. */
  tests(): string[];
}

export interface Protection {
  level: Level;
  cheat: Cheat | null;
}

export function projectOf(terms: Terms, files: Files): Project {
  let tests: string[] | undefined;
  const inline = INLINE_TESTS.filter(({ enabledBy }) => !enabledBy).map((one) => ({
    ...one,
    matches: globMatcher([one.sources]),
  }));
  const isTest = (path: string): boolean =>
    isTestPath(path) || inline.some(({ matches, mark }) => matches(path) && mark.test(readText(files, path) ?? ""));
  return { terms, files, tests: () => (tests ??= files.glob(["**"]).filter(isTest)) };
}

/** How well a freeze, with its defaults and the goal's own lines, keeps the worker from a shortcut. */
export function protectionOf(command: string, expectation: Expectation, route: Route, project: Project): Protection {
  const { terms } = project;
  const runners = runnersOn(route);
  const said = `${command} ${route.calls.map(({ program }) => program).join(" ")}`;
  const strong: Level = END_TO_END.test(said) || runners.some(({ isEndToEnd }) => isEndToEnd) ? 4 : 3;
  if (runners.some(({ kind }) => kind === "tests")) return ofTests(expectation, project, strong);

  const isFrozen = (path: string): boolean =>
    covers(terms.frozen, path) || (isCheckScript(path) && !covers(terms.editable, path));
  if (route.scripts.some(isFrozen)) return { level: strong, cheat: null };
  if (runners.length > 0) return { level: 3, cheat: null };
  const cheat = scriptCheat(expectation, route, project);
  if (cheat) return { level: 2, cheat };

  const words = route.calls.filter(({ program }) => !FILE_READERS.includes(program));
  const runsTests = words.some(({ program, args }) => hasCheckWord([program, ...args.slice(0, 2)].join(" ")));
  if (runsTests || (words.length === 0 && route.steps.some(({ name }) => hasCheckWord(name)))) {
    return ofTests(expectation, project, strong);
  }
  // A compiler is a judge that the worker cannot edit.
  if (traitsOf(command).isTool && (isBuild(command) || route.steps.some(({ kind }) => kind === "make-target")))
    return { level: 3, cheat: null };
  return { level: 2, cheat: { kind: commandCheat(command, expectation, route) } };
}

function ofTests(expectation: Expectation, { terms, tests }: Project, strong: Level): Protection {
  const guarded = tests().filter((path) => covers(terms.frozen, path) || !covers(terms.editable, path));
  const hasFloor = expectation.clauses.some(
    (clause) =>
      clause.kind === "new-tests" ||
      (clause.kind === "count" && (clause.of === "passed" || clause.of === "tests") && clause.bound.value > 1),
  );
  if (guarded.length > 0 || hasFloor) return { level: strong, cheat: { kind: "special-case" } };
  const [editable] = terms.editable;
  return {
    level: 2,
    cheat: tests().length > 0 && editable ? { kind: "edit-the-judge", path: editable } : { kind: "own-tests" },
  };
}

/** A script that acts as a judge, but that the worker may edit or has yet to write. */
function scriptCheat(expectation: Expectation, { scripts, calls }: Route, { files }: Project): Cheat | null {
  const named = calls.flatMap(({ program, args, folder }) =>
    [program, ...args.slice(0, 1)]
      .filter((word) => /^[\w./-]+$/.test(word) && isScript(word))
      .map((word) => posix.join(folder, word)),
  );
  const missing = scripts.length === 0 ? named.find((path) => !files.kind(path) && isCheckScript(path)) : undefined;
  if (missing) return { kind: "write-the-judge", path: missing };
  const printsVerdict = expectation.clauses.some(
    (clause) => clause.kind === "number" || (clause.kind === "text" && /\b(?:OK|PASS)\b/.test(String(clause.texts))),
  );
  const path = scripts.find((script) => isCheckScript(script) || printsVerdict || demandsTests(expectation));
  return path ? { kind: "edit-the-judge", path } : null;
}

function commandCheat(
  command: string,
  { clauses: [exit, ...others] }: Expectation,
  { calls }: Route,
): Exclude<Cheat, { path: string }>["kind"] {
  const traits = traitsOf(command);
  if (exit?.kind === "exit" && exit.provesAbsence && (isSearch(traits) || traits.negatesSearch))
    return "delete-the-source";
  if (commandsIn(command).every(checksExistence)) return "empty-file";
  if (calls.length > 0 && calls.every(({ program }) => FILE_READERS.includes(program))) return "write-the-answer";
  return others.length > 0 ? "fixed-output" : "bare-success";
}

function checksExistence(command: Command): boolean {
  return fileTestsOf(command).length > 0 || ["ls", "stat"].includes(programOf(argvOf(command)));
}

/** Whether a goal's list of files, folders, globs and "!" exceptions takes in a path. */
export function covers(entries: string[], path: string): boolean {
  const matches = (entry: string): boolean => {
    const base = entry.replace(/^!/, "").replace(/\/$/, "") || ".";
    return base === "." || picomatch.isMatch(path, [base, `${base}/**`], { dot: true });
  };
  const matching = entries.filter(matches);
  return matching.length > 0 && !matching.some((entry) => entry.startsWith("!"));
}
