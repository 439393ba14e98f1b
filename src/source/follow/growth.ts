import { isComment, type Syntax } from "../core/syntax.ts";
import type { Source, Span } from "../types.ts";
import { isPassive } from "./additions.ts";
import { type Binding, bindingsOf } from "./bindings.ts";
import { treeOf } from "./edits.ts";

/** All of the earlier file is still there and means the same. What has come is tests, and things under new names. */
export function hasOnlyGrown(before: Source, after: Source): boolean {
  const [old, grown] = [treeOf(before.path, before.text), treeOf(after.path, after.text)];
  const [oldImports, imports] = [bindingsOf(old), bindingsOf(grown)];
  const taken = new Set(before.mentions);
  const keyOf = ({ local, imported, specifier }: Binding): string => [local, imported, specifier].join("\n");
  const [had, has] = [new Set(oldImports.map(keyOf)), new Set(imports.map(keyOf))];
  const hidesName = imports.some((one) => !had.has(keyOf(one)) && taken.has(one.local));
  if (hidesName || [...had].some((key) => !has.has(key))) return false;

  const importing = new Set([...oldImports, ...imports].map(({ statement }) => statement));
  const partsOf = ({ children }: Syntax): Syntax[] => children.filter((one) => !isComment(one) && !importing.has(one));
  const titles = new Set(before.tests.map((test) => test.titles.join("\n")));

  function isAddition(node: Syntax): boolean {
    const isInside = ({ start, end }: Span): boolean => start >= node.start && end <= node.end;
    const isInTest = after.tests.some((one) => one.kind === "test" && one.start < node.start && one.end >= node.end);
    const tests = after.tests.filter((one) => one.kind === "test" && isInside(one));
    if (isInTest || tests.some((test) => titles.has(test.titles.join("\n")))) return false;
    const declared = after.definitions.filter(isInside);
    if (declared.some(({ name, owner }) => owner === null && taken.has(name))) return false;
    return tests.length > 0 || (node.parent === grown && declared.length > 0 && isPassive(node));
  }

  function isKept(one: Syntax, other: Syntax): boolean {
    if (one.type !== other.type) return false;
    if (one.text === other.text || one.children.length === 0) return one.text === other.text;
    const waiting = partsOf(one).reverse();
    for (const part of partsOf(other)) {
      const next = waiting.at(-1);
      if (next && isKept(next, part)) waiting.pop();
      else if (!isAddition(part)) return false;
    }
    return waiting.length === 0;
  }
  return isKept(old, grown);
}
