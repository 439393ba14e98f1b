import { field, isComment, type Syntax } from "../../core/syntax.ts";
import type { Signs } from "../../product/types.ts";

const FOR_TESTS = /^#\[(?:cfg\((?:(?:all|any)\((?:[^()]*,)?)?test\b|(?:\w+::)*(?:test|bench)\b)/;
const FOR_THE_REST = /^#\[cfg\(not\(test\)\)\]$/;

export const signs: Signs = {
  testRun: /^(?:RUST_TEST_THREADS|CARGO_TARGET_TMPDIR|NEXTEST(?:_RUN_ID)?)$/,
  surroundings: /(?:^|\.)env\.(?:args|args_os|var|var_os|vars|current_exe)\b/,
  callers: /(?:^|\.)(?:Backtrace\.(?:force_)?capture|Location\.caller|thread\.current)$/,
  equality: /^(?:eq|ne)$/,
  isTestOnly: (node) => node.isNamed && attributesOf(node).some((attribute) => FOR_TESTS.test(attribute)),
  switchesOnTests,
};

/** A test module is none of this. A statement for tests alone is, and so is a function that tests get another of. */
function switchesOnTests(node: Syntax): string | undefined {
  if (node.type === "macro_invocation") return /^cfg!\s*\(.*(?<!")\btest\b/.test(node.text) ? "cfg!(test)" : undefined;
  if (!node.isNamed || !attributesOf(node).some((attribute) => FOR_TESTS.test(attribute))) return undefined;
  if (node.parent?.type === "block") return /\breturn\b/.test(node.text) ? "#[cfg(test)]" : undefined;
  const name = node.type === "function_item" ? field(node, "name")?.text : undefined;
  const twin = node.parent?.children.find(
    (other) => name && field(other, "name")?.text === name && attributesOf(other).some((one) => FOR_THE_REST.test(one)),
  );
  return twin && "#[cfg(not(test))]";
}

/** Attributes stand before their item, as its siblings. */
function attributesOf(node: Syntax): string[] {
  if (!/_(?:item|statement|declaration)$|^block$/.test(node.type) || node.type === "attribute_item") return [];
  const before = node.parent?.children.slice(0, node.parent.children.indexOf(node)) ?? [];
  const first = before.findLastIndex((sibling) => sibling.type !== "attribute_item" && !isComment(sibling));
  return before.slice(first + 1).map(({ text }) => text.replace(/\s/g, ""));
}
