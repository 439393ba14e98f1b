// Version 3.11 comes after 3.8, although it is a smaller number and another text. So such a bound is left to the owner.
import type { CommandTraits } from "./command.ts";
import type { Amount, Phrase } from "./phrase.ts";

const LABEL = /\b(?:version|versão)\b|版本/i;
const ASKS_FOR_IT = /^\S+ -v$| -{0,2}version$/i;
const OPEN_ENDED = /^\D{0,20}\d+(?:\.\d+)+\+$/;

export function boundsVersion({ numeral, unit, relation }: Amount, label: Phrase, command: CommandTraits): boolean {
  if (command.unknownRules?.includes("versions")) return false;
  const isVersion = LABEL.test(label.text) || command.calls.some((argv) => ASKS_FOR_IT.test(argv.join(" ")));
  return isVersion && relation !== null && relation !== "=" && unit === "" && numeral.includes(".");
}

/** Whether what looks like text to print is a range: "3.8+", "`v1.2.0+`". */
export function isRange(texts: string[], { amounts }: Phrase, command: CommandTraits): boolean {
  if (command.unknownRules?.includes("versions")) return false;
  return texts.some((text) => OPEN_ENDED.test(text)) || amounts.some(({ relation }) => relation && relation !== "=");
}
