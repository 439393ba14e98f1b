/** The parsed form of a bash command, and the ways to go through it. */

/** Offsets in the text that was parsed. */
export interface Span {
  start: number;
  end: number;
}

export interface Script {
  pipelines: Pipeline[];
  /** "unfinished": more lines could complete it, as after an open quote or a `do`. Both faults are read as far as they go. */
  state: "whole" | "unfinished" | "invalid";
}

export interface Pipeline extends Span {
  stages: Command[];
  isNegated: boolean;
  /** What follows it. The end of the text counts as a line end. */
  terminator: "&&" | "||" | "&" | ";" | "\n";
}

export interface Command extends Span {
  /** "test" is `[[ … ]]` or `(( … ))`. */
  kind: "simple" | "test" | "subshell" | "group" | "if" | "case" | "while" | "for" | "function";
  /** The name of a function, or the variable of a `for`. */
  name: string;
  /** The `A=1` before a program. */
  assignments: Word[];
  /** The program and its arguments; the values of a `for`; the operands of a test or a `case`. */
  words: Word[];
  redirections: Redirection[];
  /** All that a compound command may run, conditions included, in the order it is written. */
  body: Pipeline[];
}

export interface Redirection {
  /** With its descriptor, as in `2>`. */
  operator: string;
  /** For a here-document, its text. */
  target: Word;
}

export interface Word {
  /** Without quotes, and with expansions as they are written. */
  value: string;
  parts: Part[];
}

export type Part =
  | { kind: "text"; text: string }
  /** `modifier` is what else the braces hold, such as `[@]` or `%/*`. */
  | { kind: "variable"; name: string; modifier: string; fallback: Part[] | null; isQuoted: boolean }
  /** Between backticks, offsets may belong to the text without its escapes. */
  | { kind: "substitution"; body: Pipeline[]; isBackticked: boolean };

/** The program and its arguments. Empty for any command but a simple one. */
export function argvOf(command: Command | undefined): string[] {
  return command?.kind === "simple" ? command.words.map(({ value }) => value) : [];
}

/** The parts of all of a command's own words. */
export function partsOf({ assignments, words, redirections }: Command): Part[] {
  const withFallback = (part: Part): Part[] =>
    part.kind === "variable" && part.fallback ? [part, ...part.fallback.flatMap(withFallback)] : [part];
  return [...assignments, ...words, ...redirections.map(({ target }) => target)]
    .flatMap(({ parts }) => parts)
    .flatMap(withFallback);
}

/** The list itself, then each list inside it at any depth. `enters` may keep it out of a substitution. */
export function allLists(list: Pipeline[], enters: (part: Part) => boolean = () => true): Pipeline[][] {
  const inside = (command: Command): Pipeline[][] => [
    ...partsOf(command).flatMap((part) => (part.kind === "substitution" && enters(part) ? [part.body] : [])),
    ...(command.body.length > 0 ? [command.body] : []),
  ];
  const inner = list.flatMap(({ stages }) => stages).flatMap(inside);
  return [list, ...inner.flatMap((each) => allLists(each, enters))];
}

export function allPipelines(pipelines: Pipeline[]): Pipeline[] {
  return allLists(pipelines).flat();
}

export function allCommands(pipelines: Pipeline[]): Command[] {
  return allPipelines(pipelines).flatMap(({ stages }) => stages);
}

/** The pipelines that run one after the other, with plain brackets around them taken off. */
export function stepsOf(pipelines: Pipeline[]): Pipeline[] {
  return pipelines.flatMap((pipeline) => {
    const [only, ...others] = pipeline.stages;
    const isBracketed = (only?.kind === "subshell" || only?.kind === "group") && others.length === 0;
    const inner = isBracketed && !pipeline.isNegated ? stepsOf(only.body) : [];
    const last = inner.at(-1);
    if (!last) return [pipeline];
    return last.terminator === "&" ? inner : inner.with(-1, { ...last, terminator: pipeline.terminator });
  });
}

export function readsVariable(command: Command, name: string): boolean {
  return partsOf(command).some((part) => part.kind === "variable" && part.name === name);
}
