import type { Lower } from "../../core/language.ts";
import { ancestor, childOfType, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { block, collection, type Declared, literal, name, operation, type Term } from "../../core/terms.ts";
import { asserting, returning, throwing } from "../common/forms.ts";
import { examplesAt } from "./examples.ts";
import { argumentsOf, expansionOf } from "./fragments.ts";
import { attributeName, attributeTree, type Item, isOnlyInTests, isTestFunction, itemsIn } from "./items.ts";
import { lowerMacroTest } from "./macros.ts";
import { targetOf } from "./patterns.ts";

/** The items of a file, module, `impl` or block. In a file with tests of its own, the product's code is not followed. */
export function lowerItems(body: Syntax | undefined, down: Lower, isProduct = false): Term[] {
  const items = itemsIn(body);
  const hasProduct =
    isProduct ||
    (body?.type === "source_file" &&
      items.some((item) => isOnlyInTests(item) && item.node.type !== "inner_attribute_item"));
  const hasTests = body?.type === "source_file" && (items.some(isTestFunction) || /^\s*\/\/[/!] ?```/m.test(body.text));
  const isExported = (node: Syntax): boolean => childOfType(node, "visibility_modifier") !== undefined;
  const ownNames = new Set(items.map(({ node }) => !isExported(node) && field(node, "name")?.text));
  // An `impl` is as private as its trait or its type.
  const isOfOwn = (node: Syntax): boolean =>
    ["trait", "type"].some((role) => ownNames.has(/^\w+/.exec(field(node, role)?.text ?? "")?.[0] ?? ""));
  return items.flatMap((item) => {
    const isPublic = hasTests && (item.node.type === "impl_item" ? !isOfOwn(item.node) : isExported(item.node));
    return [...lowerExamples(item, down), lowerItem(item, down, (hasProduct || isPublic) && !isOnlyInTests(item))];
  });
}

function lowerItem(item: Item, down: Lower, isProduct: boolean): Term {
  const { node } = item;
  const titleAt = field(node, "name");
  if (node.type === "function_item") return lowerFunction(item, down, isProduct);
  if (node.type === "mod_item")
    return group(
      node,
      titleAt,
      field(node, "body"),
      item.attributes,
      down,
      isProduct && !/test/.test(titleAt?.text ?? ""),
    );
  if (node.type === "impl_item" || node.type === "trait_item")
    return block(node, lowerItems(field(node, "body"), down, isProduct));
  if (item.docs.includes(node) || /^(?:inner_attribute_item|use_declaration)$/.test(node.type)) return block(node, []);
  const invocation = node.type === "expression_statement" ? parts(node)[0] : node;
  if (invocation?.type === "macro_invocation" && node.parent?.type !== "block") {
    const tree = childOfType(invocation, "token_tree");
    const [inner] = (tree && expansionOf(tree)) ?? [];
    if (inner?.type === "block") return group(node, undefined, inner, item.attributes, down, isProduct);
    const test = lowerMacroTest(invocation, down);
    if (test) return { ...test, state: stateOf(item.attributes) };
    return make.lambda(node, [], down(node));
  }
  const state = stateOf(item.attributes);
  if (state === "runs" || node.type !== "expression_statement") return down(node);
  return {
    kind: "if",
    at: node,
    condition: state === "skipped" ? literal(node, "false") : name(node, "cfg"),
    yes: down(node),
    no: null,
  };
}

export function group(
  at: Syntax,
  titleAt: Syntax | undefined,
  body: Syntax | undefined,
  outer: Syntax[],
  down: Lower,
  isProduct: boolean,
): Term {
  const state = stateOf([...outer, ...parts(body).filter(({ type }) => type === "inner_attribute_item")]);
  const steps = block(at, lowerItems(body, down, isProduct));
  return {
    kind: "test",
    at,
    role: "group",
    title: titleAt?.text ?? null,
    titleAt,
    state,
    body: make.lambda(at, [], steps),
  };
}

function stateOf(attributes: Syntax[]): Declared["state"] {
  const texts = attributes.map(({ text }) => text.replace(/[\s!]/g, ""));
  const isOff = /^#\[(?:ignore\b|cfg\((?:all\(test,)?(?:any\(\)|false|FALSE|never|not\(test\)|not\(all\(\)\))\))/;
  if (texts.some((text) => isOff.test(text))) return "skipped";
  return texts.some((text) => /^#\[(?:cfg\((?!test\))|cfg_attr\(.*,ignore\b)/.test(text)) ? "conditional" : "runs";
}

function lowerFunction(item: Item, down: Lower, isProduct: boolean): Term {
  const { node, attributes } = item;
  const titleAt = field(node, "name");
  const title = titleAt?.text ?? "";
  const declared = itemsIn(field(node, "parameters")).filter((param) => param.node.type === "parameter");
  const params = declared.map((param) => targetOf(field(param.node, "pattern") ?? param.node));
  const body = down(field(node, "body"));
  if (!isTestFunction(item)) {
    const own = make.lambda(node, params, returning(body));
    const isMethod = ancestor(node, ({ type }) => type === "impl_item") !== undefined;
    return isProduct ? own : { ...own, name: title, isMethod };
  }
  const argsOf = (attribute: Syntax): Term[] => (argumentsOf(attributeTree(attribute)) ?? []).map(down);
  const named = (from: Syntax[], word: string): Syntax[] => from.filter((one) => attributeName(one) === word);

  const cases = [...named(attributes, "case"), ...named(attributes, "test_case")];
  const marked = params.filter((_, index) => named(declared[index]?.attributes ?? [], "case").length > 0);
  const hasResult = cases.some((one) => childOfType(attributeTree(one), "=>"));
  const columns = [...(marked.length > 0 ? marked : params), ...(hasResult ? [name(node, "#expected")] : [])];
  const rows = cases.map((one) => collection(one, argsOf(one).slice(0, columns.length)));
  const tables = declared.flatMap((param, index) =>
    named(param.attributes, "values").map((one) => ({
      target: params[index] ?? null,
      rows: collection(one, argsOf(one)),
    })),
  );
  // The attributes lie beside the function, and the test takes them in.
  const at = Object.assign(node, { start: attributes[0]?.start ?? node.start });
  if (rows.length > 0) tables.unshift({ target: collection(at, columns), rows: collection(at, rows) });

  const result = make.call(node, make.lambda(body.at, [], returning(body)), []);
  const checked = hasResult ? asserting(node, operation(node, "==", [result, name(node, "#expected")])) : body;
  const [panics] = named(attributes, "should_panic");
  const message = panics
    ? [...argsOf(panics), down(field(parts(panics)[0], "value"))].flatMap(
        (arg) => (arg.kind === "bind" ? arg.value : arg) ?? [],
      )
    : [];
  const whole = panics
    ? throwing(
        panics,
        checked,
        message.filter(({ kind }) => kind === "literal"),
        true,
      )
    : checked;
  return {
    kind: "test",
    at,
    role: "test",
    title,
    titleAt,
    body: make.lambda(node, params, whole),
    state: stateOf(attributes),
    tables,
  };
}

function lowerExamples({ node, docs }: Item, down: Lower): Term[] {
  return docs.flatMap(examplesAt).map(({ tags, body: at }) => {
    const main = parts(at).some((one) => field(one, "name")?.text === "main")
      ? [make.call(at, name(at, "main"), [])]
      : [];
    const steps = block(at, [...lowerItems(at, down), ...main]);
    const fails = tags.includes("should_panic") || tags.includes("compile_fail");
    const body = make.lambda(at, [], fails ? throwing(at, steps, [], true) : steps);
    const state = tags.some((tag) => tag === "ignore" || tag === "no_run") ? "skipped" : "runs";
    return { kind: "test", at, role: "test", title: `${field(node, "name")?.text ?? "module"} (example)`, body, state };
  });
}
