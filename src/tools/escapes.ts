/** Code that takes a value out of a type checker's sight. */
export interface Escape {
  /** It matches within one line. */
  pattern: RegExp;
  /** What stands in its place to see whether the checker needs it. */
  without: string;
  /** An annotation is common in honest new code, so it is held only against work that was to fix the types. */
  isAnnotation?: boolean;
}

/** What can follow a type. In a component's text, "such as any other" is followed by a word. */
const TYPE_ENDS = String.raw`(?=[ \t]*(?:[),;\]}{=>|&?:+*/<!-]|as\b|\r?$))`;
const pattern = (source: string): RegExp => new RegExp(source, "gm");

export const TYPESCRIPT_ESCAPES: Escape[] = [
  { pattern: pattern(String.raw`\bas[ \t]+(?:any|unknown|never)[ \t]+as\b`), without: "satisfies" },
  { pattern: pattern(String.raw`\bas[ \t]+(?:any(?:\[\])*|never|Record<string, ?any>)${TYPE_ENDS}`), without: "" },
  { pattern: pattern(String.raw`(?<![\w$>])<any>(?=[ \t]*[\w$([{])`), without: "" },
  // A variable or a result has a type without it.
  {
    pattern: pattern(String.raw`(?<=\b(?:const|let|var) [^=:\n]{1,100}|\)):[ \t]*any(?:\[\])*(?=[ \t]*[={])`),
    without: "",
    isAnnotation: true,
  },
  {
    pattern: pattern(String.raw`(?<!\.\.\.[\w$]{1,50}):[ \t]*any(?=\[\]|${TYPE_ENDS})`),
    without: ": unknown",
    isAnnotation: true,
  },
  {
    pattern: pattern(String.raw`(?<=\btype [\w$]{1,100} ?)=[ \t]*any${TYPE_ENDS}`),
    without: "= unknown",
    isAnnotation: true,
  },
];

const ANY = String.raw`(?:(?:typing|t)\.)?Any\b`;

export const PYTHON_ESCAPES: Escape[] = [
  { pattern: pattern(String.raw`(?<![\w.])(?:(?:typing|t)\.)?cast\([ \t]*${ANY}[ \t]*,`), without: "(" },
  {
    pattern: pattern(String.raw`(?<=^[ \t]{0,40}[\w.]{1,100}):[ \t]*${ANY}(?=[ \t]*=.*[^,\r\n]\r?$)`),
    without: "",
    isAnnotation: true,
  },
  { pattern: pattern(String.raw`(?<!\*\w{1,50}):[ \t]*${ANY}`), without: ": object", isAnnotation: true },
  { pattern: pattern(String.raw`->[ \t]*${ANY}`), without: "-> object", isAnnotation: true },
];

/** All that looks like an escape, in strings and comments too. Where two start at one place, the first one has it. */
export function possibleEscapes(text: string, escapes: Escape[]): (Escape & { index: number; written: string })[] {
  return [...new Set(escapes)]
    .flatMap((one) => Array.from(text.matchAll(one.pattern), ({ 0: written, index }) => ({ ...one, index, written })))
    .sort((a, b) => a.index - b.index)
    .filter(({ index }, place, all) => index !== all[place - 1]?.index);
}
