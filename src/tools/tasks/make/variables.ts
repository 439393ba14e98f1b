import { makeWords, splitOutsideReferences, stemOf, type Variable } from "./read.ts";

const BUILT_IN = { MAKE: "make", CC: "cc", CXX: "g++", AR: "ar", RM: "rm -f", SHELL: "/bin/sh" };
/** Stands for what only make can work out. To the shell it is a substitution that runs nothing. */
const UNKNOWN = "$(:)";
const MOST_EXPANSIONS = 2000;
const LONGEST_VALUE = 50_000;
const FUNCTION_CALL = /^([a-z-]+)\s+(.*)/s;
const SUBSTITUTION_REFERENCE = /^([^:]+):([^=]*)=(.*)/s;
const FOUND_PROGRAM = /^(?:which|command -v)\s+([\w.-]+)/;

/** A makefile's variables, expanded as far as that takes no running. An unknown one is empty, as it is for make. */
export class Variables {
  readonly #values = new Map<string, string>(Object.entries(BUILT_IN));
  readonly #fixed: Map<string, string>;
  readonly #wildcard: (pattern: string) => string[];
  readonly #active = new Set<string>();
  #expansions = 0;

  /** `fixed` are those of the command line, which a makefile cannot change. */
  constructor(fixed: Record<string, string>, wildcard: (pattern: string) => string[]) {
    this.#fixed = new Map(Object.entries(fixed));
    this.#wildcard = wildcard;
  }

  assign({ name, operator, value }: Variable): void {
    const old = this.#values.get(name);
    if (operator === "?=" && old !== undefined) return;
    if (operator === "+=") this.#values.set(name, old ? `${old} ${value}`.slice(0, LONGEST_VALUE) : value);
    else if (operator === "!=") this.#values.set(name, `$(shell ${value})`);
    else this.#values.set(name, operator.startsWith(":") ? this.expand(value).replaceAll("$", "$$$$") : value);
  }

  /** `locals` are the automatic variables of a rule or the arguments of a call. */
  expand(text: string, locals: Map<string, string> = new Map()): string {
    if (this.#active.size === 0) this.#expansions = 0;
    let result = "";
    let position = 0;
    for (let dollar = text.indexOf("$"); dollar !== -1; dollar = text.indexOf("$", position)) {
      if (this.#expansions++ > MOST_EXPANSIONS || result.length > LONGEST_VALUE) return result;
      const end = referenceEnd(text, dollar + 1);
      const name = end === dollar + 2 ? text.charAt(dollar + 1) : text.slice(dollar + 2, end - 1);
      result += text.slice(position, dollar) + (name === "$" ? "$" : this.#reference(name, locals));
      position = end;
    }
    return result + text.slice(position);
  }

  #reference(text: string, locals: Map<string, string>): string {
    // Also the guard against a variable that refers to itself.
    if (this.#active.has(text) || this.#active.size > 50) return "";
    this.#active.add(text);
    const [, name, args = ""] = FUNCTION_CALL.exec(text) ?? [];
    const value =
      name === undefined ? this.#variable(this.expand(text, locals), locals) : this.#call(name, args, locals);
    this.#active.delete(text);
    return value;
  }

  #variable(reference: string, locals: Map<string, string>): string {
    const [, name = reference, from, to = ""] = SUBSTITUTION_REFERENCE.exec(reference) ?? [];
    const value = locals.get(name) ?? this.expand(this.#fixed.get(name) ?? this.#values.get(name) ?? "", locals);
    if (from === undefined) return value;
    return from.includes("%") ? substitute(from, to, value) : substitute(`%${from}`, `%${to}`, value);
  }

  #call(name: string, text: string, locals: Map<string, string>): string {
    const args = splitOutsideReferences(text, /,/).map((arg) => this.expand(arg, locals).trim());
    const [first = "", second = "", third = ""] = args;
    switch (name) {
      case "call":
        return this.#variable(first, new Map([...locals, ...args.map((arg, index) => [`${index}`, arg] as const)]));
      case "if":
        return first ? second : third;
      case "or":
      case "strip":
      case "sort":
      case "abspath":
      case "realpath":
        return args.find(Boolean) ?? "";
      case "firstword":
        return makeWords(first)[0] ?? "";
      case "wildcard":
        return makeWords(first).flatMap(this.#wildcard).join(" ");
      case "patsubst":
        return substitute(first, second, third);
      case "addprefix":
        return substitute("%", `${first}%`, second);
      case "addsuffix":
        return substitute("%", `%${first}`, second);
      case "filter":
      case "filter-out": {
        const patterns = makeWords(first).slice(0, 100);
        const isMatch = (word: string): boolean => patterns.some((pattern) => stemOf(pattern, word) !== null);
        return makeWords(second)
          .filter((word) => isMatch(word) === (name === "filter"))
          .join(" ");
      }
      case "shell":
        return FOUND_PROGRAM.exec(first)?.[1] ?? (first === "pwd" ? this.#variable("CURDIR", locals) : UNKNOWN);
      default:
        return UNKNOWN;
    }
  }
}

function referenceEnd(text: string, start: number): number {
  const opener = text.charAt(start);
  if (opener !== "(" && opener !== "{") return start + 1;
  const closer = opener === "(" ? ")" : "}";
  let depth = 0;
  for (let index = start; index < text.length; index++) {
    if (text[index] === opener) depth++;
    else if (text[index] === closer && --depth === 0) return index + 1;
  }
  return text.length + 1;
}

function substitute(from: string, to: string, words: string): string {
  let result = "";
  for (const word of makeWords(words)) {
    const stem = stemOf(from, word);
    if (result.length < LONGEST_VALUE) result += ` ${stem === null ? word : to.replace("%", () => stem)}`;
  }
  return result.trim();
}
