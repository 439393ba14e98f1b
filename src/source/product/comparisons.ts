import { childrenOf, lastName, stringOf, type Term } from "../core/terms.ts";
import { type Outline, placeOf, type Spot } from "./spots.ts";
import type { Comparison } from "./types.ts";
import { listed } from "./values.ts";

const COMPARES = /^(?:[=!]==?|is|in|=~)$/;
const SEARCHES =
  /^(?:includes?|contains|has|test|match\w*|search|indexof|(?:starts?|ends?)with|has(?:pre|suf)fix|equals?)$/;

/** Whether a term holds one value against another, or looks for one in another. */
export function isComparison(term: Term): boolean {
  if (term.kind === "operation") return COMPARES.test(term.operator);
  return term.kind === "call" && SEARCHES.test(lastName(term).toLowerCase().replace(/[_?]/g, ""));
}

/** The fixed strings that something is compared with, whatever comes of it. */
export function comparisonsIn(outline: Outline): Comparison[] {
  return outline.spots.flatMap((spot) => {
    if (!isComparison(spot.term)) return [];
    const sides = sidesOf(spot.term).map((side) => ({ side, texts: textsOf(side, spot, outline) }));
    const subject = sides
      .filter(({ texts }) => texts.length === 0)
      .flatMap(({ side }) => [side, (side.kind === "name" && outline.constants.get(side.name)) || []].flat())
      .map(({ at }) => at.text.slice(0, 80))
      .join(" ");
    return sides.flatMap(({ texts }) => texts.map((text) => ({ ...placeOf(spot), text: text.trim(), subject })));
  });
}

function sidesOf(term: Term): Term[] {
  return term.kind === "call" ? [...childrenOf(term.callee), ...term.args] : childrenOf(term);
}

/** A string, a list of strings, or a name for either. A loop's variable stands for all that it goes through. */
function textsOf(side: Term, spot: Spot, outline: Outline): string[] {
  const value = (side.kind === "name" && walkedBy(side.name, spot)) || side;
  const items = value.kind === "call" && value.args.length > 1 ? undefined : listed(value, outline);
  return (items ?? [value]).flatMap(
    (item) => stringOf(item.kind === "name" ? outline.constants.get(item.name) : item) ?? [],
  );
}

function walkedBy(name: string, { term, parent }: Spot): Term | undefined {
  if (term.kind === "loop" && term.target && lastName(term.target) === name) return term.source;
  const around = parent?.term;
  const isCallback = term.kind === "function" && term.params.some((param) => lastName(param) === name);
  if (isCallback) return around?.kind === "call" ? childrenOf(around.callee)[0] : undefined;
  return parent ? walkedBy(name, parent) : undefined;
}
