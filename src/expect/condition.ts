import type { Phrase } from "./phrase.ts";

const OBLIGATION =
  /\b(?:must|shall|should|has to|needs to|devem?|precisa|tem que)\b|必须|应该|应当|不得|应(?=[输为是包打显返])/i;
const LITERALS = /`[^`]*`|"[^"]*"/g;
const PRINTS = /^(?:prints|outputs|imprime|打印)$/i;
/** "Includes `slow.py`" tells what a check covers. */
const COVERS = /^inclu/i;
/** "Output in `log.txt`" tells where it goes. */
const WHEREABOUTS = /^\S+ (?:is |goes |saved |written |vai ){0,2}(?:in|into|to|at|em|para) `/i;

export function isObligation(words: string): boolean {
  return OBLIGATION.test(words.replace(LITERALS, ""));
}

export function isBounded({ amounts }: Phrase): boolean {
  return amounts.some(({ relation }) => relation !== null && relation !== "=");
}

/** It opens by saying what is printed: "prints usage", "stderr contains `x`", "does not show `y`". */
export function statesOutput(phrase: Phrase): boolean {
  const [verb] = phrase.without("no", "not").terms;
  if (!verb || (verb.role !== "shows" && verb.role !== "stderr") || COVERS.test(verb.text)) return false;
  if (WHEREABOUTS.test(phrase.text)) return false;
  return PRINTS.test(verb.text) || phrase.has("code", "quote", "pattern");
}
