import { Cursor } from "./cursor.ts";
import { type HereDocument, literalOf, type Statement, type Word } from "./syntax.ts";
import { CLOSING_PARENTHESIS, WordReader } from "./words.ts";

const BLANK = /(?:[^\S\n]|\\\r?\n){1,1000}|#[^\n]*/y;
const NEWLINE = /\n/y;
const LINE = /([^\n]*)\n?/y;
const SEPARATOR = /;(?![;&])|&(?!>)|\|/y;
const KEYWORD = /(?:if|then|elif|else|fi|!)(?=[\s;&|()<>]|$)/y;
const WHILE = /(?:while|until)(?=\s)/y;
const FOR = /(?:for|select)\s+(\w*)(?:\s+in(?=\s))?/y;
const DO = /do(?=\s)/y;
const DONE = /done(?![\w./-])/y;
const CASE = /case(?=\s)/y;
const CASE_PATTERN = /(?:in\s)?[^)\n]{0,500}\)|in(?=\s)/y;
const CASE_ARM_END = /;;&?|;&|(?=esac\b)/y;
const ESAC = /esac\b/y;
const FUNCTION = /(?:function[ \t]+|(?=[\w:.-]+[ \t]*\(\)))([\w:.-]+)[ \t]*(?:\(\))?\s*/y;
const OPENING_BRACE = /\{(?=\s)/y;
const CLOSING_BRACE = /\}/y;
const OPENING_PARENTHESIS = /\(/y;
const ARITHMETIC = /\(\([^\n&|]{0,200}?\)\)/y;
const CONDITION = /\[\[\s[\s\S]{0,1000}?\s\]\]/y;
const HERE_DOCUMENT = /<<(?!<)-?[ \t]*/y;
const REDIRECTION = /(?:\d{0,3}(?:<<<|>>|[<>]&|>\||<>|[<>](?!\())|&>>?)[ \t]*/y;
const ARRAY = /([A-Za-z_]\w*\+?=)\(/y;

/** Reads as much of a bash script as tells what it runs. Text that is no valid bash is read as far as it goes. */
export function readShell(text: string): Statement[] {
  return new ShellReader(text).list(null);
}

class ShellReader {
  readonly #cursor: Cursor;
  readonly #words: WordReader;
  #awaitedDocuments: HereDocument[] = [];

  constructor(text: string) {
    this.#cursor = new Cursor(text);
    this.#words = new WordReader(this.#cursor, (closer) => this.list(closer));
  }

  list(closer: RegExp | null): Statement[] {
    return this.#cursor.nested(() => {
      const statements: Statement[] = [];
      while (this.#skipSeparators() && (closer === null || this.#cursor.take(closer) === null)) {
        for (const statement of this.#statement()) statements.push(statement);
      }
      return statements;
    });
  }

  /** Whether any text is left. */
  #skipSeparators(): boolean {
    const cursor = this.#cursor;
    for (;;) {
      if (cursor.take(NEWLINE)) this.#readHereDocuments();
      else if (!cursor.take(BLANK) && !cursor.take(SEPARATOR)) return !cursor.isDone;
    }
  }

  #statement(): Statement[] {
    const cursor = this.#cursor;
    if (cursor.take(KEYWORD) || cursor.take(ARITHMETIC) || cursor.take(CONDITION) || cursor.take(DO)) return [];
    if (cursor.take(OPENING_PARENTHESIS)) return [{ kind: "subshell", body: this.list(CLOSING_PARENTHESIS) }];
    if (cursor.take(OPENING_BRACE)) return this.list(CLOSING_BRACE);
    if (cursor.take(WHILE)) return this.list(DONE);
    if (cursor.take(CASE)) return this.#caseArms();
    const variable = cursor.take(FOR);
    if (variable !== null) return [{ kind: "loop", name: variable, values: this.#wordList(), body: this.list(DONE) }];
    const name = cursor.take(FUNCTION);
    if (name !== null) return [{ kind: "function", name, body: cursor.nested(() => this.#statement()) }];
    return this.#command();
  }

  #caseArms(): Statement[] {
    const cursor = this.#cursor;
    const arms: Statement[][] = [];
    this.#skipSeparators();
    this.#words.read();
    while (this.#skipSeparators() && !cursor.take(ESAC)) {
      const pattern = cursor.take(CASE_PATTERN);
      if (pattern === null) break;
      if (pattern !== "in") arms.push(this.list(CASE_ARM_END));
    }
    return arms.flat();
  }

  #wordList(): Word[] {
    const words: Word[] = [];
    for (;;) {
      if (this.#cursor.take(BLANK)) continue;
      const word = this.#words.read();
      if (word.length === 0) return words;
      words.push(word);
    }
  }

  #command(): Statement[] {
    const cursor = this.#cursor;
    const words: Word[] = [];
    const redirections: Word[] = [];
    let hereDocument: HereDocument | null = null;
    for (;;) {
      if (cursor.take(BLANK)) continue;
      if (cursor.take(HERE_DOCUMENT)) {
        hereDocument = { delimiter: literalOf(this.#words.read()), text: "" };
        this.#awaitedDocuments.push(hereDocument);
      } else if (cursor.take(REDIRECTION)) {
        redirections.push(this.#words.read());
      } else {
        const word = this.#arrayAssignment() ?? this.#words.read();
        if (word.length === 0) break;
        words.push(word);
      }
    }
    if (words.length + redirections.length > 0 || hereDocument) {
      return [{ kind: "command", words, redirections, hereDocument }];
    }
    cursor.next(); // A stray closer.
    return [];
  }

  /** `args=(-q -x)` is read as `args="-q -x"`. */
  #arrayAssignment(): Word | null {
    const start = this.#cursor.take(ARRAY);
    if (start === null) return null;
    const lines = [this.#wordList()];
    while (this.#cursor.take(NEWLINE)) lines.push(this.#wordList());
    this.#cursor.take(CLOSING_PARENTHESIS);
    const items = lines.flat().flatMap((item): Word => [...item, { kind: "text", text: " " }]);
    return [{ kind: "text", text: start }, ...items];
  }

  #readHereDocuments(): void {
    for (const document of this.#awaitedDocuments) {
      while (!this.#cursor.isDone) {
        const line = this.#cursor.take(LINE) ?? "";
        if (line.trim() === document.delimiter) break;
        document.text += `${line}\n`;
      }
    }
    this.#awaitedDocuments = [];
  }
}
