import type { Files } from "../repo/files.ts";
import { expandWord, expandWords, folderAfterCd, isKnown, type Shell, subshellOf } from "./expand.ts";
import { parseShell } from "./parse.ts";
import { ROOT, resolvePath } from "./paths.ts";
import { type Command, type Pipeline, partsOf } from "./syntax.ts";

/** What walking a script needs from whoever follows the route. */
export interface Visitor {
  files: Files;
  /** Does the work unless the route has grown too deep or too long. */
  descend(work: () => void): void;
  /** A command that is no built-in and no function. `input` is its here-document. */
  run(words: string[], assigns: Record<string, string>, folder: string | null, input: string | null): void;
  /** Reads a file in the same shell. */
  source(path: string, shell: Shell): void;
}

export const ASSIGNMENT = /^([A-Za-z_]\w*)(\+?)=/;
const DECLARATIONS = new Set(["export", "local", "declare", "readonly", "typeset"]);
const BUILT_INS = new Set(
  `: [ alias bg break builtin continue disown echo exit false fg getopts hash jobs kill let mapfile
  printf pwd read readarray return set shopt test times trap true type ulimit umask unalias wait`.split(/\s+/),
);
const GLOB = /[*?]/;
const MOST_ITERATIONS = 200;

/** Visits whatever may run, in the order it is written: no condition is decided. */
export function walk(pipelines: Pipeline[], shell: Shell, visitor: Visitor): void {
  for (const command of pipelines.flatMap(({ stages }) => stages))
    visitor.descend(() => walkCommand(command, shell, visitor));
}

function walkCommand(command: Command, shell: Shell, visitor: Visitor): void {
  const { kind, name, words, body } = command;
  for (const part of partsOf(command)) {
    if (part.kind === "substitution") walk(part.body, subshellOf(shell), visitor);
  }
  if (kind === "simple") {
    walkSimple(command, shell, visitor);
  } else if (kind === "function") {
    shell.functions.set(name, body);
  } else if (kind === "for") {
    const values = expandWords(words, shell).flatMap((value) => matchesOf(value, shell, visitor.files));
    for (const value of values.length > 0 ? values.slice(0, MOST_ITERATIONS) : [`$${name}`]) {
      shell.variables.set(name, value);
      walk(body, { ...shell }, visitor);
    }
  } else {
    walk(body, kind === "subshell" ? subshellOf(shell) : shell, visitor);
  }
}

function matchesOf(value: string, { folder }: Shell, files: Files): string[] {
  const pattern = folder !== null && GLOB.test(value) && isKnown(value) ? resolvePath(folder, value) : null;
  const matches = pattern === null ? [] : files.glob([pattern]);
  return matches.length > 0 ? matches.map((path) => `${ROOT}/${path}`) : [value];
}

function walkSimple({ assignments, words, redirections }: Command, shell: Shell, visitor: Visitor): void {
  const prefix = assignments.map(({ parts }) => expandWord(parts, shell));
  const [name, ...args] = expandWords(words, shell);
  if (name === undefined) {
    for (const assignment of prefix) assign(assignment, shell);
    return;
  }
  const body = shell.functions.get(name);
  if (body) {
    // Taken out for the call, so that a function that calls itself is walked once.
    shell.functions.set(name, []);
    const caller = shell.parameters;
    shell.parameters = [caller[0] ?? "", ...args];
    walk(body, shell, visitor);
    shell.parameters = caller;
    shell.functions.set(name, body);
  } else if (!runBuiltIn(name, args, shell, visitor)) {
    const child = subshellOf(shell);
    for (const assignment of prefix) child.exported.add(assign(assignment, child));
    const assigns = Object.fromEntries([...child.variables].filter(([key]) => child.exported.has(key)));
    const input = redirections.findLast(({ operator }) => operator === "<<")?.target.value ?? null;
    visitor.run([name, ...args], assigns, shell.folder, input);
  }
}

/** Gives the variable's name. */
function assign(word: string, { variables }: Shell): string {
  const [head, name = word, plus] = ASSIGNMENT.exec(word) ?? [];
  if (head) variables.set(name, (plus ? (variables.get(name) ?? "") : "") + word.slice(head.length));
  return name;
}

function runBuiltIn(name: string, args: string[], shell: Shell, visitor: Visitor): boolean {
  if (DECLARATIONS.has(name)) {
    const names = args.map((arg) => assign(arg, shell));
    if (name === "export") for (const variable of names) shell.exported.add(variable);
  } else if (name === "popd" || (name === "cd" && args[0] === "-")) {
    changeFolder(shell, [shell.variables.get("OLDPWD") ?? "."]);
  } else if (name === "cd" || name === "pushd") {
    changeFolder(shell, args);
  } else if (name === "source" || name === ".") {
    visitor.source(args[0] ?? "", shell);
  } else if (name === "eval") {
    walk(parseShell(args.join(" ")).pipelines, shell, visitor);
  } else if (name === "shift") {
    shell.parameters = shell.parameters.toSpliced(1, Number(args[0] ?? 1));
  } else if (name === "unset") {
    for (const arg of args) shell.variables.delete(arg);
  } else {
    return BUILT_INS.has(name);
  }
  return true;
}

function changeFolder(shell: Shell, args: string[]): void {
  shell.variables.set("OLDPWD", shell.folder === null ? "/" : `${ROOT}/${shell.folder}`);
  shell.folder = folderAfterCd(shell.folder, args);
}
