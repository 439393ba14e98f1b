import { descendants, field, parts, type Syntax } from "../core/syntax.ts";
import { bindingsOf, freeNamesIn, importing } from "./bindings.ts";
import { appendingTo, applyEdits, labelOf, pairByPlace, placeOf, treeOf } from "./edits.ts";

/** Whether an entry may be added under a key name. `key` is empty for a value that is no plain object. */
type Accepts = (keyName: string, entry: { key: string; value: string; frozenKeys: string[] }) => boolean;

/**
 * A frozen JavaScript config file with only those added properties whose path of keys includes one of `keyNames`, and
 * with the imports and constants that they need.
 */
export function withAddedProperties(
  path: string,
  frozenText: string,
  currentText: string,
  keyNames: string[],
  accepts: Accepts = () => true,
): string {
  const [frozen, current] = [treeOf(path, frozenText), treeOf(path, currentText)];
  const objectsOf = (root: Syntax): Syntax[] => descendants(root).filter(({ type }) => type === "object");
  const kept: Syntax[] = [];

  /** A property, cut down to what is wanted of it. */
  const wanted = (property: Syntax, frozenKeys: string[] = []): string[] => {
    const key = labelOf(property);
    if (field(property, "key")?.type === "computed_property_name") return [];
    const value = field(property, "value");
    const keyName = placeOf(property).find((label) => keyNames.includes(label));
    if (keyName !== undefined && !(key === keyName && value?.type === "object")) {
      const entry = { key: key === keyName ? "" : (key ?? ""), value: (value ?? property).text, frozenKeys };
      if (!accepts(keyName, entry)) return [];
      kept.push(property);
      return [property.text];
    }
    const inner = value?.type === "object" ? parts(value).flatMap((part) => wanted(part)) : [];
    return inner.length > 0 ? [`${field(property, "key")?.text}: { ${inner.join(", ")} }`] : [];
  };

  const edits = pairByPlace(objectsOf(frozen), objectsOf(current)).flatMap(([before, after]) => {
    const had = parts(before).map(labelOf);
    const isOld = (property: Syntax): boolean =>
      labelOf(property) === undefined
        ? parts(before).some(({ text }) => text === property.text)
        : had.includes(labelOf(property));
    const added = parts(after).flatMap((property) =>
      isOld(property)
        ? []
        : wanted(
            property,
            had.filter((key) => key !== undefined),
          ),
    );
    return added.length > 0 ? [appendingTo(before, added)] : [];
  });
  const needed = new Set(kept.flatMap(freeNamesIn));
  const constants = constantsFor(needed, frozen, current);
  return applyEdits(frozenText, [...importing(needed, frozen, current, constants), ...edits]);
}

/** The new top-level declarations of the needed names. What those need in turn is added to `needed`. */
function constantsFor(needed: Set<string>, frozen: Syntax, current: Syntax): string[] {
  const taken = new Set(freeNamesIn(frozen));
  const imports = new Set(bindingsOf(current).map(({ statement }) => statement));
  const declarations = parts(current).filter((node) => node.type.endsWith("_declaration") && !imports.has(node));
  const kept = new Set<Syntax>();
  for (const name of needed) {
    const declaration = declarations.find((node) => [node, ...parts(node)].some((part) => labelOf(part) === name));
    if (!declaration || taken.has(name)) continue;
    kept.add(declaration);
    for (const used of freeNamesIn(declaration)) needed.add(used);
  }
  return declarations.filter((node) => kept.has(node)).map(({ text }) => text);
}
