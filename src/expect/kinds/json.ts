import { parseJson } from "../../text.ts";
import { admits, isRelation, measure } from "../bound.ts";
import type { Clause, JsonClause } from "../clauses.ts";
import type { Phrase, Term } from "../phrase.ts";
import { quoted, wholeOutput } from "../scan.ts";
import type { Observation } from "../types.ts";
import type { Kind, Outcome } from "./kind.ts";

const LARGEST_DOCUMENT = 16 * 2 ** 20;
const PATH = /^\$?(?:\.[a-z_][\w-]*|\.?\[-?\d+\])+$/i;
const STEP = /[^$.[\]]+/g;
const KEYWORD = /^(?:true|false|null)$/;
const DOCUMENT_START = /^[[{]/m;

function read(phrase: Phrase): Clause[] | null {
  if (phrase.has("json") && phrase.hasOnly("json", "shows")) return [{ kind: "json", path: ".", test: null }];
  const [field, ...rest] = phrase.without("json").terms;
  if (!field || !["path", "code"].includes(field.role) || !PATH.test(field.text)) return null;
  // In "`.env` exists", the name is a file's.
  if (field.role === "path" && rest.length === 1 && rest[0]?.role === "exists") {
    return [{ kind: "json", path: field.text, test: null }];
  }
  const test = readTest(rest);
  return test && [{ kind: "json", path: field.text, test }];
}

function readTest(terms: Term[]): JsonClause["test"] {
  const operand = terms.at(-1);
  const role = terms.length === 2 ? terms[0]?.role : "=";
  const relation = role === "not" ? "!=" : role;
  if (!operand || terms.length > 2 || !relation || !isRelation(relation)) return null;
  const { amount, text } = operand;
  if (amount) return amount.unit ? null : { relation: amount.relation ?? relation, value: amount.value };
  if (relation !== "=" && relation !== "!=") return null;
  if (operand.role === "quote") return { relation, value: text };
  if (terms.length === 1 && operand.role !== "code" && !KEYWORD.test(text)) return null;
  const value = parseJson(text);
  return { relation, value: value === undefined || (typeof value === "object" && value) ? text : (value as null) };
}

function describe({ path, test }: JsonClause): string {
  if (!test) return path === "." ? "valid JSON" : `${path} exists`;
  return `${path} ${test.relation === "=" ? "==" : test.relation} ${JSON.stringify(test.value)}`;
}

function judge({ path, test }: JsonClause, { output }: Observation): Outcome {
  const text = wholeOutput(output, LARGEST_DOCUMENT);
  if (text === null) return { observed: "more than 16 MB of output, too much to read as JSON", holds: false };
  const document = parseOutput(text);
  if (document === undefined) return { observed: `not JSON: ${quoted(text.trim())}`, holds: false };
  const value = (path.match(STEP) ?? []).reduce<unknown>(member, document);
  if (value === undefined) return { observed: `no ${path}`, holds: false };
  const shown =
    typeof value === "string"
      ? quoted(value)
      : Array.isArray(value)
        ? "a list"
        : typeof value === "object" && value
          ? "an object"
          : String(value);
  const observed = path === "." ? shown : `${path} is ${shown}`;
  if (!test) return { observed, holds: true };
  const { relation } = test;
  if (typeof value === "number" && typeof test.value === "number")
    return { observed, ...measure({ relation, value: test.value }, value) };
  const isEquality = relation === "=" || relation === "!=";
  return { observed, holds: isEquality && admits({ relation, value: 0 }, value === test.value ? 0 : 1) };
}

/** A package manager prints its banner before the script's own output. */
function parseOutput(text: string): unknown {
  const document = parseJson(text);
  return document === undefined ? parseJson(text.slice(Math.max(0, text.search(DOCUMENT_START)))) : document;
}

function member(value: unknown, key: string): unknown {
  if (Array.isArray(value) && Number.isInteger(Number(key))) return value.at(Number(key));
  if (typeof value === "string") return key === "length" ? value.length : undefined;
  if (typeof value !== "object" || value === null) return undefined;
  if (Object.hasOwn(value, key)) return Reflect.get(value, key);
  return key === "length" ? Object.keys(value).length : undefined;
}

export const json: Kind<JsonClause> = { read, describe, judge };
