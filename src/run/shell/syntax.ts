/** Just enough of bash's grammar to find where pipelines and their stages begin and end. */

export interface Span {
  start: number;
  end: number;
}

export interface Pipeline {
  stages: Span[];
  /** What follows it: `&&`, `||`, `;`, `&`, a line end, a closing bracket, or nothing. */
  terminator: string;
  /** False inside a substitution, a subshell or any other compound command. */
  isTopLevel: boolean;
}

/** Syntax whose extent cannot be told without a full parser. */
class Unreadable extends Error {}

const LONGEST_COMMAND = 10_000;
const DEEPEST_NESTING = 50;
const BLANKS_AND_COMMENT = /(?:[ \t]|\\\n)*(?:#[^\n]*)?/y;
const OPERATOR = /&&|\|\||\|&?|;|\n|\)|&(?!>)/y;
const KEYWORD = /(?:[{}!]|if|then|elif|else|fi|for|while|until|do|done|time(?: -p)?)(?=[\s;&|()<>]|$)/y;
const UNREADABLE = /(?:case|function|coproc|select)\s|<<(?!<)/y;
const CONDITION = /\[\[\s.*?\s\]\]/sy;
/** The parts of a word that hold no command. Arithmetic is read as brackets, in which `|` is no pipe. */
const INERT = /\\.|\$'(?:\\.|[^'\\])*'|'[^']*'|<<<|[<>]&|&>|>\|/sy;
const INERT_IN_QUOTES = /\\.|`(?:\\.|[^`\\])*`|\$\{(?:[^{}'"]|\{[^{}'"]*\})*\}/sy;
const SUBSTITUTION = /[$<>]?\(/y;
const WORD_END = /[\s;&|)]/;
const COMPOUND_START = /^(?:[({]|(?:\[\[|if|for|while|until)\s)/;
const CLOSERS: Record<string, string> = { "{": "}", if: "fi", for: "done", while: "done", until: "done" };

/** Every pipeline of a command, inner ones first; null when the command uses syntax that is not read here. */
export function findPipelines(text: string): Pipeline[] | null {
  if (text.length > LONGEST_COMMAND) return null;
  const pipelines: Pipeline[] = [];
  let at = 0;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0];
    at += token?.length ?? 0;
    return token;
  }

  function readList(closer: string, depth: number): void {
    if (depth > DEEPEST_NESTING) throw new Unreadable();
    let stages: Span[] = [];
    let stage: Span | undefined;
    for (;;) {
      take(BLANKS_AND_COMMENT);
      const start = at;
      const before = stage ? text.slice(stage.start, stage.end) : "";
      const token =
        at >= text.length ? "" : (take(OPERATOR) ?? (mayPrecedeKeyword(before) ? take(KEYWORD) : undefined));
      if (token === undefined || token in CLOSERS) {
        if (token) readList(CLOSERS[token] ?? "", depth + 1);
        else readWord(depth, stage === undefined);
        stage = { start: stage?.start ?? start, end: at };
        continue;
      }
      if (token === "\n" && (!stage || before.endsWith("()"))) continue;
      if (stage) stages.push(stage);
      stage = undefined;
      if (token === "|" || token === "|&") continue;
      if (stages.length > 0) pipelines.push({ stages, terminator: token, isTopLevel: depth === 0 });
      stages = [];
      if (token === closer) return;
      if (["", ")", "}", "fi", "done"].includes(token)) throw new Unreadable();
    }
  }

  function readWord(depth: number, isFirst: boolean): void {
    if (isFirst && take(CONDITION)) return;
    const start = at;
    while (at < text.length) {
      if (take(INERT) || take(INERT_IN_QUOTES)) continue;
      if (WORD_END.test(text.charAt(at))) break;
      if (((isFirst && at === start) || text[at] === "<") && take(UNREADABLE)) throw new Unreadable();
      if (text[at] === '"') readQuoted(depth);
      else if (!readBrackets(depth)) readCharacter();
    }
    if (at === start) throw new Unreadable();
  }

  function readQuoted(depth: number): void {
    for (at++; text[at] !== '"'; ) {
      if (take(INERT_IN_QUOTES) || (text[at] === "$" && readBrackets(depth))) continue;
      if (text[at] === "'") at++;
      else readCharacter();
    }
    at++;
  }

  function readBrackets(depth: number): boolean {
    const isPattern = text[at] === "(" && "@?*+!".includes(text[at - 1] ?? " ");
    if (!take(SUBSTITUTION)) return false;
    const known = pipelines.length;
    const isArithmetic = text[at] === "(";
    readList(")", depth + 1);
    if (isArithmetic || isPattern) pipelines.length = known;
    return true;
  }

  function readCharacter(): void {
    // The end of the text, or the start of something that was never closed.
    if (at >= text.length || "'`".includes(text.charAt(at)) || text.startsWith("${", at)) throw new Unreadable();
    at++;
  }

  try {
    readList("", 0);
    return pipelines;
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

/** A keyword counts at the start of a command, after a compound one, and as the body of a function. */
function mayPrecedeKeyword(stage: string): boolean {
  return stage === "" || COMPOUND_START.test(stage) || stage.endsWith("()");
}
