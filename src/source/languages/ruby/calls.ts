import type { Lower } from "../../core/language.ts";
import { ancestor, descendants, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, collection, name, type Term, type TermOf } from "../../core/terms.ts";
import { asValue, failing, optional, returning, skipping } from "../common/forms.ts";

/** The name under which a method gets its block. */
export const BLOCK = "&block";
export const LET = /^(?:let!?|subject!?|let_it_be)$/;
const SCOPE = /^(?:method|singleton_method|block|do_block|lambda)$/;

const ownByFile = new WeakMap<Syntax, Set<string>>();
const variablesByScope = new WeakMap<Syntax, Set<string>>();

/** The name that a `let` or `subject` gives. */
export function letName(call: Syntax): string {
  return parts(field(call, "arguments"))[0]?.text.replace(/^:|["']/g, "") ?? "subject";
}

/** The file defines it, with `def` or `let`. */
function isOwn(node: Syntax, word: string): boolean {
  const root = ancestor(node, ({ parent }) => !parent) ?? node;
  const namesOf = (one: Syntax): string[] => {
    if (one.type === "method") return [field(one, "name")?.text ?? ""];
    return one.type === "call" && LET.test(field(one, "method")?.text ?? "") ? [letName(one)] : [];
  };
  const own = ownByFile.get(root) ?? new Set(["subject", ...descendants(root).flatMap(namesOf)]);
  ownByFile.set(root, own);
  return own.has(word);
}

function variablesOf(scope: Syntax): Set<string> {
  const assigned = (node: Syntax): Syntax[] =>
    SCOPE.test(node.type)
      ? []
      : node.field === "left" && node.parent?.type === "assignment" && node.type !== "call"
        ? descendants(node)
        : node.children.flatMap(assigned);
  const params = field(scope, "parameters");
  const variables =
    variablesByScope.get(scope) ??
    new Set([...(params ? descendants(params) : []), ...scope.children.flatMap(assigned)].map(({ text }) => text));
  variablesByScope.set(scope, variables);
  return variables;
}

const own = (at: Syntax, word: string): Term => make.member(at, make.local(at, "self"), word);

/** A bare word is a variable, or else a call. */
export function lowerName(node: Syntax): Term {
  const word = node.text;
  if (ancestor(node, (above) => SCOPE.test(above.type) && variablesOf(above).has(word))) return name(node);
  if (word === "is_expected") return make.call(node, name(node, "expect"), [make.call(node, own(node, "subject"), [])]);
  if (isOwn(node, word)) return make.call(node, own(node, word), []);
  return (
    ofKeyword(node, word, []) ??
    (/^(?:pass$|assert|verify|check)/.test(word) ? make.call(node, name(node), []) : name(node))
  );
}

function ofKeyword(at: Syntax, word: string, args: Term[]): Term | undefined {
  if (/^(?:skip|pending|omit|pend)$/.test(word)) return skipping(at);
  if (word === "flunk") return failing(at);
  return word === "raise" || word === "fail" ? { kind: "throw", at, value: collection(at, args) } : undefined;
}

export function lowerCall(node: Syntax, down: Lower): Term {
  const [receiver, given] = [field(node, "receiver"), field(node, "block")];
  const word = field(node, "method")?.text ?? "call";
  const written = parts(field(node, "arguments")).filter(({ type }) => type !== "heredoc_body");
  const body = given && lowerBlock(given, down);
  if (body && /^(?:lambda|proc)$/.test(word)) return body;
  // `each { |a, b| … }` takes its item apart.
  const handed =
    body && /^each(?:_pair)?$/.test(word) && body.params.length > 1
      ? { ...body, params: [collection(node, body.params)] }
      : body;
  const args = [
    ...written.map((arg) => asValue(down(arg))),
    ...(handed ? [make.pair(handed.at, make.local(node, BLOCK), handed)] : []),
  ];
  if (receiver && receiver.type !== "self")
    return make.call(node, make.member(node, asValue(down(receiver)), word), args);
  if (isOwn(node, word)) return make.call(node, own(node, word), args);
  if (/^should(?:_not)?$/.test(word))
    return make.call(node, make.member(node, make.call(node, own(node, "subject"), []), word), args);
  return ofKeyword(node, word, args) ?? make.call(node, name(node, word), args);
}

export function lowerBlock(node: Syntax, down: Lower, list = field(node, "parameters")): TermOf<"function"> {
  const lowerParam = (param: Syntax): Term => {
    if (param.type === "destructured_parameter") return collection(param, parts(param).map(lowerParam));
    const target = name(field(param, "name") ?? param);
    return field(param, "value") ? bind(param, target, optional(field(param, "value"), down), "function") : target;
  };
  const params = parts(list)
    .filter(({ type }) => type !== "block_parameter")
    .map(lowerParam);
  const body = returning(down(field(node, "body")));
  if (!node.type.endsWith("method")) return make.lambda(node, params, body);
  const named = parts(list).filter(({ type }) => type === "block_parameter");
  const aliases = named.map((param) => bind(param, lowerParam(param), name(param, BLOCK), "function"));
  return make.lambda(node, [...params, name(node, BLOCK)], block(node, [...aliases, body]));
}
