import type { Flaw } from "./types.ts";

const COMPARATIVE =
  /\b(?:better|faster|quicker|smaller|cleaner|simpler|easier|safer|improve[ds]?|optimi[sz]ed?|reduced?|more (?:readable|robust|efficient|reliable)|melhor(?:ar|ad[oa])?|otimizad[oa]|mais (?:rápid[oa]|simples))\b|更快|更好|提升|优化|改善/i;
const VAGUE =
  /\b(?:good|nice|great|clean|robust|polished|properly|correctly|intuitive|user-friendly|readable|maintainable|production[- ]ready|high[- ]quality|as expected|works? well|it works|everything works|bom|boa|bonit[oa]|limp[oa]|corretamente|funciona bem)\b|美观|良好|好用|整洁/i;
/** A figure or a name from the code gives a reader something to check. */
const CONCRETE = /\d|`/;
const HUMAN_CHECK =
  /\b(?:owner|human|person|reviewer|maintainer|by hand|manually|spot[- ]check\w*|signs? off|humano|dono|manualmente|amostra)\b|人工|手动|抽查/i;

/** What is wrong with the words of a criterion that has no command. */
export function wordingFlaw(text: string): Flaw | null {
  if (CONCRETE.test(text) || namesHumanCheck(text)) return null;
  if (COMPARATIVE.test(text)) return { kind: "comparative" };
  return VAGUE.test(text) ? { kind: "vague" } : null;
}

export function namesHumanCheck(text: string): boolean {
  return HUMAN_CHECK.test(text);
}
