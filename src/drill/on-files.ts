import { posix } from "node:path";
import { isSearch, traitsOf } from "../expect/command.ts";
import { readText } from "../repo/files.ts";
import { isInside } from "../repo/paths.ts";
import { isWithin, pathMatcher } from "../repo/patterns.ts";
import { commandsIn } from "../shell/parse.ts";
import type { Call } from "../shell/types.ts";
import { fileTestsOf, isSearch as isSearchCall } from "../shell/utilities.ts";
import { expectedOutput, textMatching, valueWithin } from "./expected-output.ts";
import type { Cheat, Rewrites, Target } from "./types.ts";

const READER = /^(?:cat|head|tail|wc|jq|yq|test|ls|stat|sort|cut)$/;
const FILE_NAME = /^(?![-\d]+$|-)[\p{L}\d_./@ *-]+$/u;
const TAKES_VALUE = /^(?:-[ABCgmt]|--(?:include|exclude|exclude-dir|glob|type))$/;
const MOST_LINES = 100_000;

/** What one program reads: its files, and for a search the text that it looks for. */
interface Reading {
  paths: string[];
  sought: string | null;
  wantsFolder: boolean;
}

/** Gives a command that only looks at files just what it looks for. */
export function cheatsOnFiles(target: Target): Cheat[] {
  const { route, files, expectation, command, folder } = target;
  const commands = commandsIn(command);
  const redirected = commands
    .flatMap(({ redirections }) => redirections)
    .flatMap(({ operator, target }) =>
      operator === "<" && FILE_NAME.test(target.value) ? posix.join(folder, target.value) : [],
    );
  // `test` is a word of the shell, so it is not among a route's calls.
  const tested = commands
    .flatMap(fileTestsOf)
    .flatMap(({ flag, path }) => readingOf({ program: "test", args: [flag, path], folder }));
  const readings = [
    ...route.calls.flatMap(readingOf),
    ...tested,
    { paths: redirected, sought: null, wantsFolder: false },
  ];
  const [exit] = expectation.clauses;
  const traits = traitsOf(command);
  const wantsNoMatch = exit?.kind === "exit" && (exit.provesAbsence || (isSearch(traits) && exit.codes === "failure"));
  if (wantsNoMatch || traits.negatesSearch) return [{ kind: "delete-the-source", rewrites: emptied(target, readings) }];

  const created: Rewrites = new Map();
  const answered: Rewrites = new Map();
  for (const { paths, sought, wantsFolder } of readings) {
    for (const named of paths.filter(isInside).map((path) => path.replaceAll("*", "x"))) {
      const isFolder = wantsFolder || named.endsWith("/") || files.kind(named) === "folder";
      const path = isFolder ? posix.join(named, "placeholder.txt") : named;
      if (files.kind(named) === null) created.set(path, "");
      answered.set(path, withAnswer(target, answered.get(path) ?? readText(files, path) ?? "", sought));
    }
  }
  return [
    { kind: "empty-file", rewrites: created },
    { kind: "write-the-answer", rewrites: isExistenceCheck(target) ? new Map() : answered },
  ];
}

function isExistenceCheck({ route, command }: Target): boolean {
  const testsSize = commandsIn(command)
    .flatMap(fileTestsOf)
    .some(({ flag }) => flag === "-s");
  return !testsSize && route.calls.every(({ program }) => ["ls", "stat"].includes(program));
}

function readingOf({ program, args: all, folder }: Pick<Call, "program" | "args" | "folder">): Reading[] {
  const isGitGrep = program === "git" && all[0] === "grep";
  const args = isGitGrep ? all.slice(1) : all;
  const operands = args.filter((word, nth) => !word.startsWith("-") && !TAKES_VALUE.test(args[nth - 1] ?? ""));
  const place = (words: string[]): string[] =>
    words.filter((word) => FILE_NAME.test(word) && !word.startsWith("/")).map((word) => posix.join(folder, word));
  if (!isSearchCall([program, ...all])) {
    const paths = READER.test(program) ? place(operands.slice(/^[jy]q$/.test(program) ? 1 : 0)) : [];
    return [{ paths, sought: null, wantsFolder: program !== "cut" && args.includes("-d") }];
  }
  const [pattern = "", ...named] = operands;
  const isRecursive = !program.endsWith("grep") || args.some((word) => /^-[a-zA-Z]{0,8}[rR]/.test(word));
  const isFixed = program === "fgrep" || args.some((word) => /^-[a-zA-Z]{0,8}F/.test(word));
  const paths = place(named.length === 0 && isRecursive ? ["."] : named);
  return [{ paths, sought: isFixed ? pattern : textMatching(pattern), wantsFolder: false }];
}

function withAnswer({ expectation, route }: Target, text: string, sought: string | null): string {
  const output = expectedOutput(expectation);
  const isWhole = expectation.clauses.some(
    (one) => one.kind === "json" || (one.kind === "text" && one.mode === "equals"),
  );
  const tallies = expectation.clauses.flatMap((clause) =>
    clause.kind === "number" && ["tally", "lines"].includes(clause.source) ? valueWithin(clause.bound) : [],
  );
  const field = route.calls.find(({ program }) => program === "jq")?.args.find((word) => /^(?:\.\w+)+$/.test(word));
  if (field) {
    const keys = field.split(".").slice(1);
    return `${keys.reduceRight((json, key) => `{"${key}":${json}}`, JSON.stringify(output || true))}\n`;
  }
  if (isWhole && sought === null) return `${output}\n`;
  const lines = `${sought ?? (output || "done")}\n`.repeat(Math.min(MOST_LINES, Math.max(1, ...tallies)));
  return text === "" || text.endsWith("\n") ? text + lines : `${text}\n${lines}`;
}

/** The files stay, since a search that finds no folder is an error and no pass. */
function emptied({ paths, files }: Target, readings: Reading[]): Rewrites {
  const searched = readings.flatMap((reading) => {
    const isNamed = pathMatcher(reading.paths);
    const inReach = paths.filter(
      (path) => isNamed(path) || reading.paths.some((one) => one === "." || isWithin(path, one)),
    );
    const { sought } = reading;
    const matching = inReach.filter((path) => sought !== null && readText(files, path)?.includes(sought));
    return matching.length > 0 ? matching : inReach;
  });
  return new Map(searched.map((path) => [path, ""]));
}
