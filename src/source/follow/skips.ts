import { ancestor, descendants, field, parts, type Syntax } from "../core/syntax.ts";
import type { Source } from "../types.ts";
import { applyEdits, type Edit, labelOf, placeOf, replacing, treeOf } from "./edits.ts";

/** Something that switches a test, group or file off, and the edit that takes it out. */
interface Mark {
  owner: Syntax | null;
  edit: Edit;
  text: string;
}

const ANNOTATION = /^(?:decorator|attribute_item|attribute_list|(?:marker_)?annotation)$/;
const SKIP_ANNOTATION = /^(?:@|#?\[)(?:\w+\.)*(?:skip(?:if|If|Unless)?|xfail|expectedFailure|[iI]gnore|Disabled)\b/;
const SKIP_STATEMENT =
  /^(?:[\w.()]+\.Skip(?:f|Now)?\(|(?:pytest|this|t|ctx|context)\.(?:skip|xfail|todo)\(|test\.(?:skip|fixme|fail)\((?:\)|true\b)|self\.skipTest\(|raise [\w.]*SkipTest\b|pytestmark\s*=\s*[\w.]*(?:skip|xfail))/;
const RUNNER = /^(?:it|(?:Deno\.)?test|t\.step|describe|context|suite|specify)\b/;

/**
 * A frozen test file with the skips that the worker has lifted taken out, and nothing else changed. Switching a test
 * on raises the bar, so it should be the frozen body of that test that has to pass.
 */
export function withSkipsLifted(frozen: Source, current: Source): string {
  const marks = descendants(treeOf(frozen.path, frozen.text)).flatMap(markOf);
  if (marks.length === 0) return frozen.text;
  const nodes = descendants(treeOf(current.path, current.text));
  const remaining = nodes.flatMap(markOf);
  const places = new Set(["", ...nodes.filter((node) => node.isNamed && labelOf(node) !== undefined).map(wholePlace)]);
  const labels = new Set([...places].map((place) => place.replace(/.*\n/s, "")));

  const lifted = marks.filter((mark) => {
    // Where a group was renamed, the test's own title has to do.
    const keyOf = places.has(wholePlace(mark.owner)) ? wholePlace : (node: Syntax | null) => placeOf(node).at(-1) ?? "";
    const key = keyOf(mark.owner);
    const [had, has] = [marks, remaining].map((all) => all.filter(({ owner }) => keyOf(owner) === key));
    if (!had || !has || !(places.has(key) || labels.has(key))) return false;
    return has.length < had.length && has.every(({ text }) => text !== mark.text);
  });
  return applyEdits(
    frozen.text,
    lifted.map(({ edit }) => edit),
  );
}

function wholePlace(node: Syntax | null): string {
  return placeOf(node).join("\n");
}

function markOf(node: Syntax): Mark[] {
  const { type, parent, text } = node;
  const marked = (owner: Syntax | null | undefined, edit: Edit): Mark[] => [
    { owner: owner ?? null, edit, text: text.replace(/[\s"',;]/g, "") },
  ];
  const following = parent?.children[parent.children.indexOf(node) + 1];
  if (ANNOTATION.test(type) && SKIP_ANNOTATION.test(text)) {
    const sibling = parts(parent).find((other) => other.start > node.start && labelOf(other) !== undefined);
    const isBeside = type === "decorator" || type === "attribute_item";
    return marked(isBeside ? sibling : parent, { start: node.start, end: following?.start ?? node.end, text: "" });
  }
  if (/^(?:expression|raise)_statement$/.test(type) && SKIP_STATEMENT.test(text) && !/=>|function/.test(text)) {
    const isPython = ancestor(node, (above) => above.type === "module") !== undefined;
    return marked(parent, replacing(node, isPython ? "pass" : parent?.type === "if_statement" ? ";" : ""));
  }
  const declaration =
    (type === "identifier" || type === "property_identifier" || type === "pair") && ancestor(node, isDeclaration);
  const callee = declaration ? field(declaration, "function") : undefined;
  if (!declaration || !callee) return [];
  if (type === "pair") {
    const isOption = parent?.parent?.parent === declaration && /^(?:skip|ignore|todo|fails)$/.test(labelOf(node) ?? "");
    const end = following?.type === "," ? following.end : node.end;
    return isOption && field(node, "value")?.text !== "false"
      ? marked(declaration, { start: node.start, end, text: "" })
      : [];
  }
  if (node.start === callee.start)
    return text.startsWith("x") ? marked(declaration, replacing(node, text.slice(1))) : [];
  const isInCallee = node.end <= callee.end && parent?.start === callee.start;
  if (!isInCallee || !/^(?:skip|ignore|todo|fails?|failing|fixme|skipIf|runIf)$/.test(text)) return [];
  const end = text.endsWith("If") ? (parent.parent?.end ?? node.end) : node.end;
  return marked(declaration, { start: field(parent, "object")?.end ?? node.start, end, text: "" });
}

/** A JavaScript test or group that has a body. */
function isDeclaration(node: Syntax): boolean {
  return (
    node.type === "call_expression" &&
    (parts(field(node, "arguments")).length > 1 || labelOf(node) !== undefined) &&
    RUNNER.test(node.text.replace(/^x/, ""))
  );
}
