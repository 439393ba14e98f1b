import { LINES } from "../lines/index.ts";
import { chinese } from "./chinese.ts";
import { english } from "./english.ts";
import { french } from "./french.ts";
import { korean } from "./korean.ts";
import type { Language } from "./language.ts";
import { portuguese } from "./portuguese.ts";
import { spanish } from "./spanish.ts";

const LANGUAGES: Language[] = [english, portuguese, chinese, spanish, french, korean];

/** Not between two Latin letters. `\b` knows neither accents nor scripts without spaces. */
const EDGE = "(?:(?<![a-zà-ÿ])|(?![a-zà-ÿ]))";
const OWN_LABELS = LINES.map(([, { label }]) => label).join("|");
const DATE = "\\d{4}-\\d\\d-\\d\\d|\\d\\d?:\\d\\d(?![\\d:]* ?[ap]m)";

/** A pattern for any of these entries in any language, as whole words. */
export function anyOf(...entries: (keyof Language)[]): string {
  const alternatives = entries.flatMap((entry) => LANGUAGES.flatMap((language) => language[entry] ?? []));
  return `(?:${EDGE}(?:${alternatives.join("|")})${EDGE})`;
}

export function pattern(source: string, flags = ""): RegExp {
  return new RegExp(source, `i${flags}`);
}

export function exactly(...entries: (keyof Language)[]): RegExp {
  return pattern(`^${anyOf(...entries)}$`);
}

const GOAL_LINE = `${OWN_LABELS}|${anyOf("fullTest", ...LINES.flatMap(([, { alias }]) => alias ?? []))}`;
const OPENER = `${GOAL_LINE}|${anyOf("function", "regression", "limit")}`;
const OTHER_LABELS = anyOf("command", "expected", "note", "status", "criteria", "constraints", "humanGates", "log");

/** The patterns that several steps of the reading share. */
export const words = {
  goalLineLabel: pattern(`^(?:${GOAL_LINE})$`),
  lineOpener: pattern(`^(?:${OPENER})${EDGE}`),
  knownLabel: pattern(`^(?:${OPENER}|${OTHER_LABELS}|files|.* criteria)$`),
  commandLabel: exactly("command"),
  expectedLabel: exactly("expected"),
};

const NOTE = pattern(
  `^[*_[(✅✔✓❌\\uFE0F ]{0,6}(?:${DATE}|${anyOf("logEntry")}|${anyOf("note")}(?: ?\\([^()]{0,40}\\))?[*_]{0,2} ?(?:[:：]|[—–] |[.!]?$))`,
);

/** Whether a line records work, such as "done: 4 passed" or "2026-10-01 ran the suite". */
export function isNote(text: string): boolean {
  return NOTE.test(text);
}
