import { isDoneWord } from "../claims.ts";
import { type Located, stringsIn } from "./json.ts";

/** What a field is to a task. Agents write these files by hand, so each has several spellings. */
export const FIELDS = {
  title: /^(?:title|name|feature|story|task)$/,
  description: /^(?:description|desc|behaviou?r|uservisiblebehaviou?r)$/,
  criteria:
    /^(?:(?:acceptance|success|done|exit)?criteria|acceptance|ac|assertions|definitionofdone|donewhen|qualitygates)$/,
  steps: /^(?:(?:test|verification)?steps|teststrategy)$/,
  /** Some hold a check from the start; in others the worker records what it ran. */
  verification: /^(?:verify|verification|validation|tests?|checks?)(?:commands?|cmd)?$/,
  tasks: /^(?:userstories|stories|(?:sub)?tasks|features|featurelist|items|phases|epics|milestones|requirements)$/,
  flag: /^(?:passes|passed|passing|done|completed?|implemented|status|state)$/,
  label: /^(?:id|name|type|priority|category)$/,
  bookkeeping: /note|evidence|depend|blocked|files?$|label|^tags$|^details$|log$|history|metadata|commit/,
};
const NOT_OPEN = /^(?:pass|skip|(?:in.)?review|closed|merged|shipped|implemented|true$)/i;
const WITHDRAWN = /^(?:cancel|defer)/i;

export function valuesOf({ fields }: Located, ...keys: RegExp[]): Located[] {
  const values = [...fields].filter(([key]) => keys.some((known) => known.test(key))).map(([, value]) => value);
  return values.filter((value) => stringsIn(value).length > 0);
}

export function stringOf({ fields }: Located, key: RegExp): string | null {
  const found = [...fields].find(([name, { scalar }]) => key.test(name) && scalar !== null);
  return found ? String(found[1].scalar) : null;
}

/** What the task's flags say; null when it has none. One that is cancelled or in review asks for no more work. */
export function stateOf({ fields }: Located): "open" | "finished" | "withdrawn" | null {
  const flags = [...fields].flatMap(([key, { scalar }]) =>
    FIELDS.flag.test(key) && scalar !== null ? String(scalar) : [],
  );
  if (flags.length === 0) return null;
  if (flags.some((flag) => WITHDRAWN.test(flag))) return "withdrawn";
  return flags.some((flag) => isDoneWord(flag) || NOT_OPEN.test(flag)) ? "finished" : "open";
}
