import { childOfType, field, isComment, parts, type Syntax } from "../../core/syntax.ts";
import { isDocumentation } from "./examples.ts";

/** An item or statement with what is written above it. The grammar keeps those beside it. */
export interface Item {
  node: Syntax;
  attributes: Syntax[];
  docs: Syntax[];
}

const TEST_ATTRIBUTE = /^(?:test|rstest|test_case|test_matrix|quickcheck|proptest|\w+_test|bench)$/;
const ONLY_IN_TESTS = /^#!?\[cfg\((?:(?:doc)?test\)|all\((?:[^()]*,)?test[,)])/;

/** `//!` lines and `#![…]` speak of the module around them, and come as items of their own. */
export function itemsIn(body: Syntax | undefined): Item[] {
  const items: Item[] = [];
  let above: Omit<Item, "node"> = { attributes: [], docs: [] };
  for (const node of body?.children ?? []) {
    if (node.type === "attribute_item") above.attributes.push(node);
    else if (childOfType(node, "inner_doc_comment_marker")) {
      const last = items.at(-1);
      if (last && isComment(last.node)) last.docs.push(node);
      else items.push({ node, attributes: [], docs: [node] });
    } else if (isDocumentation(node)) above.docs.push(node);
    else if (node.type === "inner_attribute_item") items.push({ node, attributes: [node], docs: [] });
    else if (node.isNamed && !isComment(node) && node.type !== "empty_statement") {
      items.push({ node, ...above });
      above = { attributes: [], docs: [] };
    }
  }
  return items;
}

/** `test` for `#[tokio::test(flavor = "x")]`, and `case` for `#[case::empty("")]`. */
export function attributeName(attribute: Syntax): string {
  const path = parts(parts(attribute)[0])[0]?.text.split("::") ?? [];
  return (path[0] === "case" ? path[0] : path.at(-1)) ?? "";
}

export function attributeTree(attribute: Syntax): Syntax | undefined {
  return field(parts(attribute)[0], "arguments");
}

export function isTestFunction({ attributes }: Item): boolean {
  return attributes.some((attribute) => TEST_ATTRIBUTE.test(attributeName(attribute)));
}

export function isOnlyInTests({ attributes }: Item): boolean {
  return attributes.some(({ text }) => ONLY_IN_TESTS.test(text.replace(/\s/g, "")));
}
