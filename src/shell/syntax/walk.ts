import type { Files } from "../../repo/files.ts";
import { ROOT, resolvePath } from "../paths.ts";
import { expandWord, expandWords, folderAfterCd, isKnown, type Shell, subshellOf } from "./expand.ts";
import { readShell } from "./read.ts";
import { literalOf, type Statement, type Word } from "./syntax.ts";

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
  `: [ [[ ]] { } alias bg break builtin continue disown done echo esac exit false fg getopts hash jobs kill let mapfile
  printf pwd read readarray return set shopt test times trap true type ulimit umask unalias wait`.split(/\s+/),
);
const GLOB = /[*?]/;
const MOST_ITERATIONS = 200;

export function walk(statements: Statement[], shell: Shell, visitor: Visitor): void {
  for (const statement of statements) visitor.descend(() => walkStatement(statement, shell, visitor));
}

function walkStatement(statement: Statement, shell: Shell, visitor: Visitor): void {
  if (statement.kind === "function") {
    shell.functions.set(statement.name, statement.body);
  } else if (statement.kind === "subshell") {
    walk(statement.body, subshellOf(shell), visitor);
  } else if (statement.kind === "loop") {
    walkSubstitutions(statement.values, shell, visitor);
    const values = expandWords(statement.values, shell).flatMap((value) => matchesOf(value, shell, visitor.files));
    for (const value of values.length > 0 ? values.slice(0, MOST_ITERATIONS) : [`$${statement.name}`]) {
      shell.variables.set(statement.name, value);
      walk(statement.body, { ...shell }, visitor);
    }
  } else {
    walkSubstitutions([...statement.words, ...statement.redirections], shell, visitor);
    walkCommand(statement.words, statement.hereDocument?.text ?? null, shell, visitor);
  }
}

function walkSubstitutions(words: Word[], shell: Shell, visitor: Visitor): void {
  for (const part of words.flat()) {
    if (part.kind === "substitution") walk(part.body, subshellOf(shell), visitor);
  }
}

function matchesOf(value: string, { folder }: Shell, files: Files): string[] {
  const pattern = folder !== null && GLOB.test(value) && isKnown(value) ? resolvePath(folder, value) : null;
  const matches = pattern === null ? [] : files.glob([pattern]);
  return matches.length > 0 ? matches.map((path) => `${ROOT}/${path}`) : [value];
}

function walkCommand(words: Word[], input: string | null, shell: Shell, visitor: Visitor): void {
  const start = words.findIndex((word) => !ASSIGNMENT.test(literalOf(word.slice(0, 1))));
  const prefix = (start === -1 ? words : words.slice(0, start)).map((word) => expandWord(word, shell));
  const [name, ...args] = start === -1 ? [] : expandWords(words.slice(start), shell);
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
    walk(readShell(args.join(" ")), shell, visitor);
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
