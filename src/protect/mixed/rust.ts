import { field, isComment, type Syntax } from "../../source/core/syntax.ts";
import { readOutline } from "../../source/index.ts";
import { examplesAt, isRunFence } from "../../source/languages/rust/examples.ts";
import { isOnlyInTests, isTestFunction, itemsIn } from "../../source/languages/rust/items.ts";
import { applyEdits, type Edit } from "../../text.ts";
import { type Format, insertion, type Span, uniqueKeys } from "./format.ts";

interface Item extends Span {
  /** Its kind and name, or else its code up to the body. */
  name: string;
  node: Syntax;
  docs: Syntax[];
  isTest: boolean;
  isTestFunction: boolean;
  /** Only of a test. */
  code: string;
  /** The fenced code in its documentation that rustdoc runs. */
  examples: string;
  /** What a module, `impl` or trait holds. */
  body: Body | null;
}

interface Body extends Span {
  items: Item[];
}

const TEST_MARK =
  /^(?:[ \t]|\bmod \w+ \{)*#!?\[(?:(?:\w+::)*(?:\w*test(?:_case|_matrix)?|quickcheck|bench)[(\]]|cfg\([^\]]{0,200}\b(?:doc)?test\b)/m;
const DOC_FENCE = /^[ \t]*(?:\/\/[/!]|\/\*[*!]|\*)?[ \t]*(?:```+|~~~+)(.*)/gm;
/** At the top of a file, this switches all of its tests off. */
const WHOLE_MODULE_CONDITION = /^#!\[\s*cfg\(.*\btest\b/s;

export const rust: Format = {
  name: /\.rs$/,
  empty: "",
  // Every second fence closes a block.
  hasTests: (text) =>
    TEST_MARK.test(text) ||
    [...text.matchAll(DOC_FENCE)].some(([, info = ""], index) => index % 2 === 0 && isRunFence(info)),
  restore: (frozen, current, _, path) =>
    applyEdits(current, bodyEdits(readFile(path, frozen), readFile(path, current), frozen)),
};

function readFile(path: string, text: string): Body {
  const { root, codeOf } = readOutline(path, text);
  const readItems = (list: Syntax): Item[] =>
    itemsIn(list).map((item) => {
      const { node, attributes, docs } = item;
      const [name, body] = [field(node, "name"), field(node, "body")];
      const isTest = isTestFunction(item) || isOnlyInTests(item) || WHOLE_MODULE_CONDITION.test(node.text);
      const examples = docs.flatMap(examplesAt).filter(({ tags }) => isRunFence(tags.join()));
      return {
        name: name ? `${node.type} ${name.text}` : isComment(node) ? "//!" : codeOf(node, [body]),
        node,
        docs,
        start: Math.min(node.start, attributes[0]?.start ?? node.start, docs[0]?.start ?? node.start),
        end: Math.max(node.end, docs.at(-1)?.end ?? 0),
        isTest,
        isTestFunction: isTestFunction(item),
        code: isTest ? [...attributes, node].map((one) => codeOf(one)).join(" ") : "",
        examples: examples.map(({ tags, body }) => `${tags} ${codeOf(body)}`).join("\n"),
        body:
          body?.type === "declaration_list"
            ? { start: body.start + 1, end: body.end - 1, items: readItems(body) }
            : null,
      };
    });
  return { start: 0, end: text.length, items: readItems(root) };
}

function holdsTests({ isTest, body }: Item): boolean {
  return isTest || (body?.items.some(holdsTests) ?? false);
}

/** A name can be taken twice, by an item for tests and by one for the product. */
function byKey({ items }: Body): Map<string, Item> {
  const unique = uniqueKeys();
  return new Map(items.map((item) => [unique(`${item.isTest} ${item.name}`), item]));
}

const replaced = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

function bodyEdits(frozen: Body, current: Body, source: string): Edit[] {
  const olds = byKey(frozen);
  const owns = byKey(current);
  const edits = [...olds].flatMap(([key, old]): Edit[] => {
    const own = owns.get(key);
    const text = source.slice(old.start, old.end);
    const isModule = old.node.type === "mod_item";
    if (own && !old.isTest) return itemEdits(old, own, source);
    if (own) return own.code === old.code ? [] : [replaced(own, text)];
    if (old.name === "//!") return old.examples === "" ? [] : [insertion(current.start, `${text}\n`)];
    if (!old.isTest && !(isModule && holdsTests(old))) return [];

    const unmarkedKey = `false ${old.name}#1`;
    const unmarked = olds.has(unmarkedKey) ? undefined : owns.get(unmarkedKey);
    if (!unmarked)
      return [insertion(old.node.type === "inner_attribute_item" ? current.start : current.end, `\n${text}\n`)];
    // A test that lost its mark is put back, whereas a helper or an import that lost it now serves the product too.
    owns.delete(unmarkedKey);
    return isModule || old.isTestFunction ? [replaced(unmarked, text)] : [];
  });
  const added = [...owns].filter(([key]) => !olds.has(key));
  return [...edits, ...added.flatMap(([, own]) => (own.isTest ? [replaced(own, "")] : itemEdits(null, own, source)))];
}

/** Restores the examples in a product item's documentation, and the tests inside it. */
function itemEdits(old: Item | null, own: Item, source: string): Edit[] {
  const inner = own.body ? bodyEdits(old?.body ?? { ...own.body, items: [] }, own.body, source) : [];
  if ((old?.examples ?? "") === own.examples) return inner;
  const docs = old?.docs.map(({ text }) => `${text.trimEnd()}\n`) ?? [];
  return [insertion(own.start, docs.join("")), ...own.docs.map((doc) => replaced(doc, "")), ...inner];
}
