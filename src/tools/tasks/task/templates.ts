import { isTable, type Table, valueAt } from "../../../json.ts";
import { stringsIn } from "../files/lines.ts";
import { UNKNOWN_WORD } from "../files/steps.ts";

const ACTION = /\{\{-?([^{}]*?)-?\}\}/g;
const ONLY_STEERS = /^\s*(?:if|else|end|range|with|exeExt)\b/;
const MOST_ACTIONS = 200;

/** A text with Task's `{{.NAME}}` and `{{.NAME | default "x"}}` filled in, as far as reading can tell. */
export function fill(text: string, variables: Table, budget = { actions: MOST_ACTIONS }): string {
  return text.replace(ACTION, (_, action: string) => {
    if (ONLY_STEERS.test(action)) return "";
    const name = /\.(\w+)/.exec(action.replace(/"[^"]*"/g, ""))?.[1] ?? "";
    const value = valueAt(variables, [name]);
    if (name === "" || isTable(value) || budget.actions-- <= 0) return UNKNOWN_WORD;
    // A variable's default names the variable itself.
    const filled = fill(String(value ?? ""), { ...variables, [name]: undefined }, budget);
    return filled || (/\bdefault\b/.test(action) ? (stringsIn(action)[0] ?? "") : "");
  });
}
