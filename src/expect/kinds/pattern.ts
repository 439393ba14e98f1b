import { createContext, Script } from "node:vm";
import type { Output } from "../../run/types.ts";
import type { Clause, PatternClause, Stream } from "../clauses.ts";
import type { Phrase } from "../phrase.ts";
import { BOTH, lineAround, quoted, windows } from "../scan.ts";
import { onStream, takeStream } from "../streams.ts";
import type { Observation } from "../types.ts";
import type { Kind, Outcome } from "./kind.ts";

const PIECE_LIMIT_MS = 2000;
const WHOLE_LIMIT_MS = 60_000;
const SLASHED = /^\/(.+)\/([imsu]*)$/s;
/** In a code span, `/api/users/` is a path, unless the goal says that the output matches it. */
const PATTERN_SYNTAX = /[\\^$*+?[|(]/;

function read(whole: Phrase): Clause[] | null {
  const { phrase, place } = takeStream(whole);
  const [term, second] = phrase.without("shows", "matches", "no", "not").terms;
  if (!term || second) return null;
  const isPattern =
    term.role === "pattern" || (term.role === "code" && (phrase.has("matches") || PATTERN_SYNTAX.test(term.text)));
  const [, source, flags = ""] = SLASHED.exec(term.text) ?? [];
  if (!isPattern || !source || !compile(source, flags)) return null;
  return [{ kind: "pattern", mode: phrase.has("no", "not") ? "lacks" : "contains", source, flags, ...place }];
}

/** As in grep, ^ and $ are the ends of a line. */
function compile(source: string, flags: string): RegExp | null {
  try {
    return new RegExp(source, `gm${flags.replace("m", "")}`);
  } catch {
    return null;
  }
}

function describe({ mode, source, flags, stream }: PatternClause): string {
  return `${mode === "lacks" ? "no" : "a"} match for /${source}/${flags}${onStream(stream)}`;
}

function judge({ mode, source, flags, stream }: PatternClause, { output }: Observation): Outcome {
  const match = search(output, stream, compile(source, flags));
  if (match === "too-slow") return { observed: "the pattern took too long on this output", holds: false };
  return {
    observed: match ? quoted(lineAround(match)) : "no match",
    holds: (match !== null) === (mode === "contains"),
  };
}

/** Only a script in a context of its own can be stopped in the middle of a match. */
function search(
  output: Output,
  stream: Stream | undefined,
  pattern: RegExp | null,
): RegExpExecArray | null | "too-slow" {
  const script = new Script("pattern.lastIndex = from; pattern.exec(text)");
  const context = createContext({ pattern });
  const deadline = Date.now() + WHOLE_LIMIT_MS;
  try {
    for (const window of windows(output, stream ? [stream] : BOTH)) {
      if (Date.now() > deadline) return "too-slow";
      const match: RegExpExecArray | null = script.runInContext(Object.assign(context, window), {
        timeout: PIECE_LIMIT_MS,
      });
      if (match && match.index < window.to) return match;
    }
    return null;
  } catch (error) {
    if (isTimeout(error)) return "too-slow";
    throw error;
  }
}

/** The error is made in the script's own context, so it is no instance of this one's Error. */
function isTimeout(error: unknown): boolean {
  return Reflect.get(Object(error), "code") === "ERR_SCRIPT_EXECUTION_TIMEOUT";
}

export const pattern: Kind<PatternClause> = { read, describe, judge };
