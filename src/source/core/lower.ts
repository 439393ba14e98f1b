import type { Language, Lower } from "./language.ts";
import { parts, type Syntax } from "./syntax.ts";
import { block, name, operation, type Term } from "./terms.ts";

/** A whole file in the common form. */
export function lowerFile(root: Syntax, language: Language): Term {
  const lower: Lower = (node) => {
    if (!node) return block(root, []);
    const known = language.lower(node, lower);
    if (known) return known;
    if (language.wrappers.includes(node.type)) return lower(parts(node)[0]);
    if (node.children.length === 0) return name(node);
    const operator = node.children.find(({ field }) => field === "operator")?.text ?? node.type;
    return operation(node, operator, parts(node).map(lower));
  };
  return lower(root);
}
