import type { Problem } from "../results.ts";

const SYNTAX =
  /^(?:TS[18]\d{3}|E999|E0001|invalid-syntax|syntax|parse)$|^(?:parsing error|syntax ?error|invalid syntax)/i;
const PLACE =
  /file ?name|module name|namespace package|shadows a python|cannot find (?:module|implementation)|resolve|unable to import|relative import/i;

/** Whether a complaint is about what the code does. Others say that it is no code at all, or lies in the wrong place. */
export function isAboutContent({ rule, message }: Problem): boolean {
  return ![rule, message].some((text) => SYNTAX.test(text) || PLACE.test(text));
}
