import type { Cursor } from "./cursor.ts";
import type { Part, Statement, Word } from "./syntax.ts";

/** Reads statements up to and past the closer. */
type ReadBody = (closer: RegExp) => Statement[];

export const CLOSING_PARENTHESIS = /\)/y;
const WORD_END = /[\s;&|()`]|[<>](?!\()/y;
const WORD_END_OUTSIDE_BACKTICKS = /[\s;&|()]|[<>](?!\()/y;
const PLAIN = /[^\s;&|()<>`'"\\$}]+/y;
const CONTINUATION = /\\\r?\n/y;
const ESCAPE = /\\(.)/y;
const ESCAPE_IN_QUOTES = /\\(["$`\\])/y;
const SINGLE_QUOTED = /'([^']*)'?/y;
const ANSI_QUOTED = /\$'([^'\\]*(?:\\[\s\S][^'\\]*)*)'?/y;
const DOUBLE_QUOTE = /"/y;
const BACKTICK = /`/y;
const ARITHMETIC = /\$\(\([^\n]{0,200}?\)\)/y;
const SUBSTITUTION = /\$\(/y;
const PROCESS_SUBSTITUTION = /[<>]\(/y;
const VARIABLE = /\$([A-Za-z_]\w*|[\d@*])/y;
const BRACED_VARIABLE = /\$\{(\w+(?:\[[@*]\])?|[@*]|)(?:\[0\])?/y;
const DEFAULT_OPERATOR = /:?[-=]|:?\?/y;
const CLOSING_BRACE = /\}/y;

export class WordReader {
  readonly #cursor: Cursor;
  readonly #readBody: ReadBody;
  #isInBackticks = false;

  constructor(cursor: Cursor, readBody: ReadBody) {
    this.#cursor = cursor;
    this.#readBody = readBody;
  }

  /** Empty when no word starts here. */
  read(): Word {
    return this.#parts(this.#isInBackticks ? WORD_END : WORD_END_OUTSIDE_BACKTICKS, false);
  }

  #parts(end: RegExp, isQuoted: boolean): Word {
    const parts: Word = [];
    while (!this.#cursor.isDone && !this.#cursor.sees(end)) {
      for (const part of this.#piece(isQuoted)) parts.push(part);
    }
    return parts;
  }

  #enclosed(closer: RegExp, isQuoted: boolean): Word {
    const parts = this.#cursor.nested(() => this.#parts(closer, isQuoted));
    this.#cursor.take(closer);
    return parts.length > 0 ? parts : [text("")];
  }

  #piece(isQuoted: boolean): Word {
    const cursor = this.#cursor;
    if (cursor.take(CONTINUATION)) return [];
    const literal = isQuoted
      ? cursor.take(ESCAPE_IN_QUOTES)
      : (cursor.take(ESCAPE) ?? cursor.take(SINGLE_QUOTED) ?? cursor.take(ANSI_QUOTED));
    if (literal !== null) return [text(literal)];
    if (cursor.take(DOUBLE_QUOTE)) return this.#enclosed(DOUBLE_QUOTE, true);
    return [this.#expansion(isQuoted) ?? text(cursor.take(PLAIN) ?? cursor.take(ARITHMETIC) ?? cursor.next())];
  }

  #expansion(isQuoted: boolean): Part | null {
    const cursor = this.#cursor;
    if (cursor.sees(ARITHMETIC)) return null;
    if (cursor.take(SUBSTITUTION) || (!isQuoted && cursor.take(PROCESS_SUBSTITUTION))) {
      return { kind: "substitution", body: this.#readBody(CLOSING_PARENTHESIS) };
    }
    if (!this.#isInBackticks && cursor.take(BACKTICK)) {
      this.#isInBackticks = true;
      const body = this.#readBody(BACKTICK);
      this.#isInBackticks = false;
      return { kind: "substitution", body };
    }
    const name = cursor.take(VARIABLE);
    return name === null ? this.#bracedVariable(isQuoted) : { kind: "variable", name, fallback: null, isQuoted };
  }

  #bracedVariable(isQuoted: boolean): Part | null {
    const name = this.#cursor.take(BRACED_VARIABLE);
    if (name === null) return null;
    const operator = this.#cursor.take(DEFAULT_OPERATOR);
    const rest = this.#enclosed(CLOSING_BRACE, isQuoted);
    if (operator !== null) return { kind: "variable", name, fallback: operator.endsWith("?") ? null : rest, isQuoted };
    const modifier = rest.map((part) => (part.kind === "text" ? part.text : "?")).join("");
    // A modifier such as `%/*` becomes part of the name, which no variable has.
    return { kind: "variable", name: name + modifier, fallback: null, isQuoted };
  }
}

function text(value: string): Part {
  return { kind: "text", text: value };
}
