import type { Lower } from "../../core/language.ts";
import { ancestor, childOfType, descendants, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { block, collection, type Declared, entry, itemsOf, operation, type Term } from "../../core/terms.ts";
import { lowerMembers, paramsOf } from "../common/classes.ts";
import { asserting, optional, throwing } from "../common/forms.ts";

const TEST = /(?:Fact|Theory|TestMethod)$|^(?:Test|TestCase|TestCaseSource)$/;
const HOOK = /^(?:(?:OneTime)?(?:SetUp|TearDown)|(?:Test|Class)(?:Initialize|Cleanup))$/;

interface Attribute {
  name: string;
  at: Syntax;
  args: Term[];
}

function attributesOf(node: Syntax, down: Lower): Attribute[] {
  return parts(node)
    .filter(({ type }) => type === "attribute_list")
    .flatMap(parts)
    .map((at) => ({
      name: field(at, "name")?.text.replace(/^.*\.|Attribute$/g, "") ?? "",
      at,
      args: parts(childOfType(at, "attribute_argument_list")).map(down),
    }));
}

const isRow = ({ name }: Attribute): boolean => /^(?:InlineData|TestCase|DataRow)$/.test(name);

function stateOf({ name, args }: Attribute): Declared["state"] {
  if (name === "Platform" || entry(args, "SkipUnless") || entry(args, "SkipWhen")) return "conditional";
  const reason = entry(args, "Skip") ?? entry(args, "Ignore") ?? entry(args, "IgnoreMessage");
  const isExplicit = entry(args, "Explicit")?.at.text === "true";
  return /^(?:Ignore|Explicit)$/.test(name) || isExplicit || (reason && reason.at.text !== "null") ? "skipped" : "runs";
}

function weakestOf(attributes: Attribute[]): Declared["state"] {
  const states = attributes.map(stateOf);
  return states.includes("skipped") ? "skipped" : states.includes("conditional") ? "conditional" : "runs";
}

export function lowerClass(node: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  const body = make.lambda(node, [], block(node, lowerMembers(parts(field(node, "body")), down)));
  const state = weakestOf(attributesOf(node, down));
  return { kind: "test", at: node, role: "group", title: titleAt?.text ?? "", titleAt, body, state };
}

/** `#if`, around members or statements. */
export function lowerConditional(node: Syntax, down: Lower): Term {
  const [condition, alternative] = [field(node, "condition"), field(node, "alternative")];
  const yes = block(
    node,
    lowerMembers(
      parts(node).filter((child) => child !== condition && child !== alternative),
      down,
    ),
  );
  return { kind: "if", at: node, condition: down(condition), yes, no: optional(alternative, down) };
}

export function lowerMethod(node: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  const title = titleAt?.text ?? "";
  const attributes = attributesOf(node, down);
  const own = make.lambda(node, paramsOf(node), down(field(node, "body")));
  // xUnit sets a test up in the constructor.
  if (attributes.some(({ name }) => HOOK.test(name)) || node.type === "constructor_declaration") {
    return { kind: "test", at: node, role: "hook", title, titleAt, body: own, state: "runs" };
  }
  if (!attributes.some(({ name }) => TEST.test(name))) return { ...own, name: title, isOpaque: !field(node, "body") };

  const written = attributes.filter(isRow);
  const running = written.filter((row) => stateOf(row) !== "skipped");
  const isOff = written.length > 0 && running.length === 0;
  const hasResult = running.some(({ args }) => entry(args, "ExpectedResult"));
  const rows = running.map(({ at, args }) =>
    collection(
      at,
      args.flatMap((arg) => (arg.kind !== "pair" ? [arg] : make.keyOf(arg) === "ExpectedResult" ? [arg.value] : [])),
    ),
  );
  const provided = attributes.flatMap((attribute) => providedBy(attribute, down) ?? []);
  const all = [...rows, ...provided.flatMap((table) => itemsOf(table) ?? [])];
  const tables = all.length > 0 ? [{ target: null, rows: collection(provided[0]?.at ?? node, all) }] : [];
  const error = attributes.find(({ name }) => name === "ExpectedException");
  const acceptsFailure = /Assert/.test(error?.at.text ?? "");
  const body = error ? { ...own, body: throwing(error.at, own.body, error.args.slice(0, 1), acceptsFailure) } : own;
  const state = isOff ? "skipped" : weakestOf(attributes.filter((attribute) => !isRow(attribute)));
  return {
    kind: "test",
    at: node,
    role: "test",
    title,
    titleAt,
    body: hasResult ? withResult(body) : body,
    state,
    tables,
  };
}

/** NUnit holds what a test returns against the `ExpectedResult` of its row. */
function withResult(test: make.TermOf<"function">): Term {
  const { at } = test;
  const expected = make.name(at, "ExpectedResult");
  const actual = make.call(at, make.lambda(test.body.at, [], test.body), []);
  return make.lambda(at, [...test.params, expected], asserting(at, operation(at, "==", [actual, expected])));
}

/** The rows of a member of the class that writes them out, as a list or with `yield return`. */
function providedBy({ name, at, args }: Attribute, down: Lower): Term | undefined {
  if (!/^(?:MemberData|TestCaseSource|DynamicData)$/.test(name)) return undefined;
  const members = parts(ancestor(at, ({ type }) => type === "declaration_list"));
  const declared = members.flatMap((one) =>
    one.type === "field_declaration" ? parts(childOfType(one, "variable_declaration")) : [one],
  );
  const provider = declared.find((one) => field(one, "name")?.text === make.stringOf(args[0]));
  if (!provider) return undefined;
  const yields = descendants(provider).filter(({ type }) => type === "yield_statement");
  if (yields.length > 0)
    return collection(
      provider,
      yields.map((one) => down(parts(one)[0])),
    );
  const value = parts(provider).at(-1);
  const items = itemsOf(down(value?.type === "arrow_expression_clause" ? parts(value)[0] : value));
  return items && collection(provider, items);
}
