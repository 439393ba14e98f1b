import { applyEdits, type Edit } from "../../text.ts";
import { type Format, insertion, uniqueKeys } from "./format.ts";
import { type Body, type Item, readRust } from "./rust-items.ts";
import { meaningOf } from "./tokens.ts";

const TEST_FUNCTION = /^#\[(?:\w+::){0,4}(?:test|rstest|test_case|quickcheck|proptest|wasm_bindgen_test|bench)[(\]]/;
const ONLY_IN_TESTS = /^#!?\[cfg\((?:(?:doc)?test\)|all\((?:[^()]*,)?test[,)])/;
/** At the top of a file, this switches all of its tests off. */
const WHOLE_MODULE_CONDITION = /^#!\[cfg\(.*\btest\b/;
const DOC_PREFIX = /^\s*(?:\/\/[/!]|\/\*[*!]|\*)?\s*/;
const FENCE = /^(?:```+|~~~+)(.*)/;
const TESTED_FENCE = /^(?:rust|should_panic|no_run|compile_fail|edition\d+|E\d+|test_harness|)$/;

export const rust: Format = {
  name: /\.rs$/,
  empty: "",
  testMark: /test|```|~~~/,
  restore: (frozen, current) => applyEdits(current, bodyEdits(readRust(frozen), readRust(current), frozen)),
};

function isTest({ attributes }: Item): boolean {
  return attributes.some(
    (text) => TEST_FUNCTION.test(text) || ONLY_IN_TESTS.test(text) || WHOLE_MODULE_CONDITION.test(text),
  );
}

function holdsTests(item: Item): boolean {
  return isTest(item) || (item.body?.items.some(holdsTests) ?? false);
}

/** A name can be taken twice, by an item for tests and by one for the product. */
function byKey({ items }: Body): Map<string, Item> {
  const unique = uniqueKeys();
  return new Map(items.map((item) => [unique(`${isTest(item)} ${item.name}`), item]));
}

function bodyEdits(frozen: Body, current: Body, source: string): Edit[] {
  const olds = byKey(frozen);
  const owns = byKey(current);
  const edits = [...olds].flatMap(([key, old]): Edit[] => {
    const own = owns.get(key);
    const text = source.slice(old.start, old.end);
    if (own && !isTest(old)) return itemEdits(old, own, source);
    if (own) return meaningOf(own.code) === meaningOf(old.code) ? [] : [{ ...own, text }];
    if (old.name === "//!") return examplesOf(old) === "" ? [] : [insertion(current.start, `${text}\n`)];
    if (!isTest(old) && !(old.name.startsWith("mod ") && holdsTests(old))) return [];

    const unmarkedKey = `false ${old.name}#1`;
    const unmarked = olds.has(unmarkedKey) ? undefined : owns.get(unmarkedKey);
    if (!unmarked) return [insertion(old.name.startsWith("#!") ? current.start : current.end, `\n${text}\n`)];
    // A test that lost its mark is put back, whereas a helper or an import that lost it now serves the product too.
    owns.delete(unmarkedKey);
    const isHelper = !old.name.startsWith("mod ") && !old.attributes.some((text) => TEST_FUNCTION.test(text));
    return isHelper ? [] : [{ ...unmarked, text }];
  });
  const added = [...owns].filter(([key]) => !olds.has(key));
  return [
    ...edits,
    ...added.flatMap(([, own]) => (isTest(own) ? [{ ...own, text: "" }] : itemEdits(null, own, source))),
  ];
}

/** Restores the examples in a product item's documentation, and the tests inside it. */
function itemEdits(old: Item | null, own: Item, source: string): Edit[] {
  const inner = own.body ? bodyEdits(old?.body ?? { ...own.body, items: [] }, own.body, source) : [];
  if (examplesOf(old) === examplesOf(own)) return inner;
  const docs = old?.docs.map(({ text }) => `${text}\n`) ?? [];
  return [insertion(own.start, docs.join("")), ...own.docs.map((doc) => ({ ...doc, text: "" })), ...inner];
}

/** The fenced code that rustdoc runs. */
function examplesOf(item: Item | null): string {
  const lines = item?.docs.flatMap(({ text }) => text.split("\n")) ?? [];
  let place: "prose" | "example" | "listing" = "prose";
  let examples = "";
  for (const line of lines.map((text) => text.replace(DOC_PREFIX, "").trimEnd())) {
    const info = FENCE.exec(line)?.[1];
    if (info !== undefined && place !== "prose") place = "prose";
    else if (info !== undefined)
      place = info.split(/[\s,]+/).every((word) => TESTED_FENCE.test(word)) ? "example" : "listing";
    if (place === "example" && line !== "") examples += `${line}\n`;
  }
  return examples;
}
