import { posix } from "node:path";
import { ROOT, resolvePath } from "./paths.ts";
import type { Part, Pipeline, Word } from "./syntax.ts";

/** What a shell knows at one point of a script. */
export interface Shell {
  /** Null once it has left the repository, or gone where only running it could tell. */
  folder: string | null;
  variables: Map<string, string>;
  exported: Set<string>;
  functions: Map<string, Pipeline[]>;
  /** `$0`, then the arguments. */
  parameters: string[];
}

/** Stands for the output of a command; an unknown variable stays as `$NAME`. */
const UNKNOWN = "$(…)";
const LONGEST_WORD = 20_000;
const MOST_WORDS = 2000;
const WHOLE_ARRAY = /^\[[@*]\]$/;
const NUMBER = /^\d+$/;

export function isKnown(word: string): boolean {
  return !word.includes("$");
}

export function subshellOf(shell: Shell): Shell {
  const { variables, exported, functions } = shell;
  return { ...shell, variables: new Map(variables), exported: new Set(exported), functions: new Map(functions) };
}

export function folderAfterCd(folder: string | null, args: string[]): string | null {
  const target = args.find((arg) => !arg.startsWith("-"));
  if (target === undefined || !isKnown(target)) return null;
  return folder === null && !target.startsWith(ROOT) ? null : resolvePath(folder ?? ".", target);
}

export function expandWords(words: Word[], shell: Shell): string[] {
  return words
    .slice(0, MOST_WORDS)
    .flatMap((word) => expandToFields(word.parts, shell))
    .slice(0, MOST_WORDS);
}

/** The word as one string, as in an assignment. */
export function expandWord(word: Part[], shell: Shell): string {
  let text = "";
  for (const part of word) {
    if (text.length < LONGEST_WORD) text += expandPart(part, shell);
  }
  return text;
}

function expandToFields(word: Part[], shell: Shell): string[] {
  const [part] = word;
  const text = expandWord(word, shell);
  if (word.length !== 1 || part?.kind !== "variable") return [text];
  if (part.name === "@" && shell.parameters.length > 1) return shell.parameters.slice(1);
  const isSplit = !part.isQuoted || part.name === "@" || WHOLE_ARRAY.test(part.modifier);
  return isSplit ? text.split(/\s+/, MOST_WORDS).filter(Boolean) : [text];
}

function expandPart(part: Part, shell: Shell): string {
  if (part.kind === "text") return part.text;
  if (part.kind === "substitution") return outputOf(part.body, { ...shell }) ?? UNKNOWN;
  const value = lookUp(part.name, part.modifier, shell);
  if (part.fallback && !value) return expandWord(part.fallback, shell);
  return value ?? `$${part.name}${part.modifier}`;
}

function lookUp(name: string, modifier: string, shell: Shell): string | undefined {
  const [script = ""] = shell.parameters;
  const isOwnFolder = modifier === "%/*" && (name === "0" || name === "BASH_SOURCE");
  if (isOwnFolder) return posix.dirname(shell.variables.get("BASH_SOURCE") ?? script);
  if (modifier !== "" && !WHOLE_ARRAY.test(modifier)) return undefined;
  if (name === "@" || name === "*") return shell.parameters.slice(1).join(" ");
  if (name === "PWD") return absolute(shell.folder);
  return NUMBER.test(name) ? (shell.parameters[Number(name)] ?? "") : shell.variables.get(name);
}

/** Knows the idioms by which scripts find their own folder, the repository's root, or a program. */
function outputOf(body: Pipeline[], shell: Shell): string | undefined {
  for (const command of body.flatMap(({ stages }) => stages)) {
    if (command.kind !== "simple") return undefined;
    const [program, ...args] = expandWords(command.words, shell);
    const last = args.at(-1) ?? "";
    if (program === "cd") shell.folder = folderAfterCd(shell.folder, args);
    else if (program === "pwd") return absolute(shell.folder);
    else if (program === "dirname") return posix.dirname(last);
    else if (program === "realpath" || program === "readlink") return absolute(folderAfterCd(shell.folder, [last]));
    else if (program === "which" || (program === "command" && args[0] === "-v")) return last;
    else return program === "git" && last === "--show-toplevel" ? ROOT : undefined;
  }
  return undefined;
}

function absolute(path: string | null): string | undefined {
  return path === null ? undefined : posix.join(ROOT, path);
}
