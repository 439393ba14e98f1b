import { posix } from "node:path";
import { allCommands, argvOf, type Command, readsVariable } from "./syntax.ts";

/** What the shell's own words and the standard utilities mean. Each takes a program and its arguments. */

const SEARCHERS = /^(?:[efzp]?grep|rg|ag|ack)$/;
const PREDICATES = ["test", "[", "cmp", "diff"];
const PRINTERS = ["cat", "echo", "printf", "curl", "jq", "yq", "head", "tail", "cut", "awk", "sed", "sqlite3", "psql"];
const CLEAN_UPS = "rm rmdir mkdir kill pkill killall fuser wait unset which timeout deactivate".split(" ");
const ENDLESS_DEVICE = /\/dev\/(?:u?random|zero)\b/;

/** The base name: "grep" for `/usr/bin/grep`. */
export function programOf([program = ""]: string[]): string {
  return posix.basename(program);
}

/** Whether a one-letter flag is given, alone or as in `-rq`, or one of its long forms. */
export function hasLetterFlag(argv: string[], letter: string, ...long: string[]): boolean {
  return argv.some((arg) => long.includes(arg) || (/^-[a-zA-Z]+$/.test(arg) && arg.includes(letter)));
}

/** The first argument that is no flag. */
function verbOf(argv: string[]): string {
  return argv.slice(1).find((arg) => !arg.startsWith("-")) ?? "";
}

/** It exits 1 when it finds nothing. */
export function isSearch(argv: string[]): boolean {
  return SEARCHERS.test(programOf(argv)) || (programOf(argv) === "git" && verbOf(argv) === "grep");
}

/** It runs a search, whose exit code it may change. */
export function isSearchByProxy(argv: string[]): boolean {
  return ["xargs", "find"].includes(programOf(argv)) && argv.some((arg) => SEARCHERS.test(arg));
}

/** It answers by its exit code alone, as `test` and `grep -q` do. */
export function isSilent(command: Command): boolean {
  const argv = argvOf(command);
  if (isSearch(argv)) return hasLetterFlag(argv, "q", "--quiet");
  return command.kind === "test" || PREDICATES.includes(programOf(argv));
}

/** The tests on files that `test`, `[` or `[[` makes, as in `-f out`. */
export function fileTestsOf(command: Command): { flag: string; path: string }[] {
  if (command.kind !== "test" && !["test", "["].includes(programOf(argvOf(command)))) return [];
  const words = command.words.map(({ value }) => value);
  return words.flatMap((flag, index) => {
    const path = words[index + 1];
    return /^-[defrsx]$/.test(flag) && path && words[index - 1] !== "!" ? [{ flag, path }] : [];
  });
}

/** It is run for nothing but its exit code. */
export function isPredicate(command: Command): boolean {
  const argv = argvOf(command);
  const program = programOf(argv);
  return isSilent(command) || program === "false" || (program === "curl" && hasLetterFlag(argv, "f", "--fail"));
}

/** It prints a value, and exits 0 whatever that is. */
export function isPrinter(argv: string[]): boolean {
  return PRINTERS.includes(programOf(argv));
}

/** The author deals with exit codes. */
export function handlesFailure(command: Command): boolean {
  const [program, ...args] = argvOf(command);
  if (program === "set") return args.some((arg) => arg === "errexit" || /^[+-][a-z]*e/.test(arg));
  if (program === "trap") return args.includes("ERR");
  return readsVariable(command, "?") || readsVariable(command, "PIPESTATUS");
}

export function isTrue(command: Command): boolean {
  return ["true", ":"].includes(argvOf(command).join(" "));
}

export function alwaysSucceeds(argv: string[]): boolean {
  return ["true", ":", "echo", "printf"].includes(programOf(argv)) || argv.join(" ") === "exit 0";
}

/** It fails as a matter of course, such as when there is nothing to remove or to find. */
export function mayFail(argv: string[]): boolean {
  if (isSearch(argv)) return !hasLetterFlag(argv, "q", "--quiet");
  const program = programOf(argv);
  return CLEAN_UPS.includes(program) || (program === "docker" && ["rm", "stop", "kill"].includes(verbOf(argv)));
}

/** A writer that is meant to run until its reader leaves. */
export function isEndless(command: Command): boolean {
  return [command, ...allCommands(command.body)].some((each) => {
    if (each.kind === "while") return ["true", ":"].includes(programOf(argvOf(each.body[0]?.stages[0])));
    const written = argvOf(each);
    const argv = programOf(written) === "timeout" ? written.slice(2) : written;
    const program = programOf(argv);
    if (program === "yes" || program === "watch") return true;
    if (program === "ping") return !argv.some((arg) => /^-[a-z]?c/.test(arg));
    const showsLog = ["tail", "journalctl"].includes(program) || argv.some((arg) => /^(?:tail|logs)$/.test(arg));
    if (showsLog && (hasLetterFlag(argv, "f", "--follow") || argv.includes("-F"))) return true;
    return [...argv, ...each.redirections.map(({ target }) => target.value)].some((arg) => ENDLESS_DEVICE.test(arg));
  });
}
