import type { Lower } from "../../core/language.ts";
import { summaryOf } from "../../core/summary.ts";
import { field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, type Declared, entry, stringOf, type Term } from "../../core/terms.ts";
import { LET, letName, lowerBlock } from "./calls.ts";

const TEST = /^[xf]?(?:it|its|specify|example|scenario|test)$/;
const GROUP = /^[xf]?(?:describe|context|feature)$|^shared_(?:examples(?:_for)?|context)$/;
const SHARED = /^(?:it_behaves_like|it_should_behave_like|include_examples)$/;
const HOOK = /^(?:before|after|around|setup|teardown)$/;

/** The body of a test or group. Its last expression is no result, and `next` ends it. */
function bodyOf(node: Syntax, down: Lower): Term {
  return make.lambda(node, [], down(field(node, "body")));
}

export function lowerClass(node: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  return {
    kind: "test",
    at: node,
    role: "group",
    title: titleAt?.text ?? "",
    titleAt,
    body: bodyOf(node, down),
    state: "runs",
  };
}

export function lowerMethod(node: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  const title = titleAt?.text ?? "";
  const isTest = title.startsWith("test_") && parts(field(node, "parameters")).length === 0;
  if (node.type !== "method" || (!isTest && !HOOK.test(title)))
    return { ...lowerBlock(node, down), name: title, isMethod: true };
  // Of two methods with one name, only the later is ever run.
  const isRedefined = node.parent?.children.some(
    (other) => other.start > node.start && field(other, "name")?.text === title,
  );
  return {
    kind: "test",
    at: node,
    role: isTest ? "test" : "hook",
    title,
    titleAt,
    body: bodyOf(node, down),
    state: isRedefined ? "skipped" : "runs",
  };
}

/** `describe`, `it`, `before` and `let`. */
export function lowerSpec(node: Syntax, down: Lower): Term | undefined {
  const [receiver, given] = [field(node, "receiver"), field(node, "block")];
  const word = field(node, "method")?.text ?? "";
  if (receiver && !/^(?:::)?RSpec$/.test(receiver.text)) return undefined;
  if (given && LET.test(word)) return lowerLet(node, given, down);
  if (given && HOOK.test(word))
    return { kind: "test", at: node, role: "hook", title: word, body: bodyOf(given, down), state: "runs" };
  const isOff = given !== undefined && (word === "skip" || word === "pending");
  const isTest = TEST.test(word) || SHARED.test(word) || isOff;
  if (!isTest && !(given && GROUP.test(word))) return undefined;

  const args = parts(field(node, "arguments")).map(down);
  const [first] = args;
  if (!given && (first === undefined || !/^(?:string|simple_symbol)$/.test(first.at.type) || word === "test"))
    return undefined;
  const tag = (key: string): Term | undefined =>
    entry(args, key) ?? args.slice(1).find(({ at }) => at.text === `:${key}`);
  const [only, unless] = [tag("if"), tag("unless")];
  const declared: Declared = {
    role: isTest ? "test" : "group",
    title: first ? titleOf(first) : "*",
    titleAt: first?.at,
    // Shared examples are read where they are written, so here they are taken on trust.
    body: SHARED.test(word) ? make.call(node, make.name(node, word), args) : given ? bodyOf(given, down) : null,
    state: isOff || word.startsWith("x") ? "skipped" : tag("pending") ? "expected-failure" : "runs",
    isFocused: (word.startsWith("f") && word !== "feature") || tag("focus") !== undefined,
    skipIf: [tag("skip"), unless, only && make.not(only)].filter((term) => term !== undefined),
  };
  if (word !== "its" || !given || !first) return { kind: "test", at: node, ...declared };
  // `its(:size) { … }` has an attribute of the subject for its subject.
  const subject = make.member(node, make.local(node, "self"), "subject");
  const narrowed = bind(node, subject, make.member(node, make.call(node, subject, []), titleOf(first)), null);
  return {
    kind: "test",
    at: node,
    ...declared,
    body: make.lambda(given, [], block(given, [narrowed, down(field(given, "body"))])),
  };
}

function titleOf(term: Term): string {
  if (term.kind === "operation") return term.operands.map((piece) => stringOf(piece) ?? "*").join("");
  return stringOf(term) ?? (/^:?:?[A-Z:]/.test(term.at.text) ? term.at.text.replace(/^:+/, "") : "*");
}

/** A `let` is a method that inner groups may replace. One that holds plain data is that data. */
function lowerLet(node: Syntax, given: Syntax, down: Lower): Term {
  const names = new Set([letName(node), ...(node.text.startsWith("subject") ? ["subject"] : [])]);
  const [only, ...others] = parts(field(given, "body"));
  const value = only && others.length === 0 ? down(only) : undefined;
  const isData = value !== undefined && summaryOf(value).isConstant;
  const method = isData ? value : { ...lowerBlock(given, down), isMethod: true };
  const targetOf = (word: string): Term =>
    isData ? make.member(node, make.local(node, "self"), word) : make.name(node, word);
  return make.operation(
    node,
    "let",
    [...names].map((word) => bind(node, targetOf(word), method, "function")),
  );
}
