import { applyEdits, type Edit } from "../../text.ts";
import { type Format, insertion, uniqueKeys } from "./format.ts";
import { depthChange, type Token } from "./tokens.ts";

/** The module, a class or a function. */
interface Scope {
  /** The first token of its body, which is a string when it is documented. */
  first: Token;
  indent: string;
}

const TOKEN =
  /#.*|[rRuU]?(?:("""|''')[\s\S]*?(?:(?<!(?<!\\)\\)\1|$)|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?)|[\p{L}\d_]+|\S/gu;
const STRING = /^[rRuU]?["']/;
const EXAMPLE = /^[ \t]*>>>.*(?:\r?\n[ \t]*\S.*)*/gm;
const QUOTES = /"""|'''/g;

/** Doctests: the examples in docstrings. */
export const python: Format = {
  name: /\.py$/,
  empty: "",
  testMark: />>>/,
  restore(frozen, current): string {
    const olds = readScopes(frozen);
    const edits = [...readScopes(current)].flatMap(([key, own]): Edit[] => {
      const old = olds.get(key);
      if (examplesOf(old) === examplesOf(own)) return [];
      const text = old && STRING.test(old.first.text) ? old.first.text : '""';
      return [
        STRING.test(own.first.text) ? { ...own.first, text } : insertion(own.first.start, `${text}\n${own.indent}`),
      ];
    });
    return applyEdits(current, edits);
  },
};

function examplesOf(scope: Scope | undefined): string {
  const docstring = scope && STRING.test(scope.first.text) ? scope.first.text.replace(QUOTES, "\n") : "";
  const lines = (docstring.match(EXAMPLE) ?? []).flatMap((example) => example.split("\n"));
  return lines.map((line) => line.trim()).join("\n");
}

function readScopes(text: string): Map<string, Scope> {
  const scopes = new Map<string, Scope>();
  const unique = uniqueKeys();
  let owners: { name: string; column: number }[] = [];
  let place: "name" | "header" | "first" | "body" = "first";
  let depth = 0;
  for (const { 0: word, index: start } of text.matchAll(TOKEN)) {
    if (word.startsWith("#")) continue;
    depth += depthChange(word);
    if (place === "first") {
      const first = { text: word, start, end: start + word.length };
      scopes.set(unique(owners.map(({ name }) => name).join(".")), { first, indent: indentAt(text, start) });
      place = "body";
    }
    if (place === "name") {
      const column = indentAt(text, start).length;
      owners = [...owners.filter((owner) => owner.column < column), { name: word, column }];
      place = "header";
    } else if (word === "def" || word === "class") {
      place = "name";
      depth = 0;
    } else if (place === "header" && word === ":" && depth === 0) {
      place = "first";
    }
  }
  return scopes;
}

const LONGEST_LINE_START = 200;

function indentAt(text: string, position: number): string {
  const before = text.slice(Math.max(0, position - LONGEST_LINE_START), position);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  return line.slice(0, line.length - line.trimStart().length);
}
