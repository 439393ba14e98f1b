import { anyOf, pattern } from "../languages/index.ts";
import { cutAt, tidy } from "../markdown/prose.ts";
import { maskCode } from "../markdown/spans.ts";
import { isDemand, isExpectation, isReport } from "./conditions.ts";

const MARK = "[✅✔✓☑❌⏳🚧]\\uFE0F?";
const LEADING_MARKS = new RegExp(`^(?:${MARK} ?|\\[(?:DONE|PASS)\\] ?|DONE: ){1,4}`, "u");
/** A mark that a command is to print follows an arrow, a verb or a quote. */
const TRAILING_MARK = new RegExp(`(?<!(?:→|->|=>|prints|shows|outputs|["']) ?)(?: [—–-])? ?${MARK}`, "u");
const GOES_ON = pattern(`^(?: [—–-])? ?${MARK}(?=[,;]? ?(?:${anyOf("and")}|but |must |should ))`, "u");
const JOINER = pattern(`^[,;]? ?(?:${anyOf("and")}|but )? ?`);
const DONE = anyOf("done");
const TRAILING_NOTE = pattern(
  [
    "(?: [—–-] | \\()(?<=(?:→|->|=>) .{4,200})pass(?:ed)?(?:$|[,:)])",
    `(?: [—–-]{1,2}|[.;]) (?:${DONE}(?:[:,(]| \\(| in | on | \\d|\\.?$)|(?:evidence|status|evidência): )`,
    ` [([](?:${DONE}(?:[:,\\])]| in | on | \\d)|(?:evidence|status|evidência): |${anyOf("logEntry")})`,
    "(?<!primary|required|expected|http|with|[→>,]|prints|shows|contains|outputs|returns) (?:evidence|status): (?!\\d{3}|\\uE000+$)",
    " [—–([-]{0,2} ?(?:implemented_(?:and_verified|fail_closed)|gap_found)",
  ].join("|"),
);
const ID = /^[A-Z]{1,5}-?\d{1,4}(?:\.\d+)?(?=$|[:.)]? )/;
const UNFILLED = /<[^<>]{1,200}>|\[[^[\]]{1,400}\](?!\()|\{\{[^{}]{1,80}\}\}|_{3,}|\.{3}|…|\b(?:TBD|TODO)\b/g;
const UNFILLED_COMMAND = /^(?:[\w ]{1,20}: )?`(?:cd \S+ && )?\[[\w ]{0,40}command\]`$/;
const ITALIC_HINT = /^(?:(?:[A-Z]{1,5}-?|Step )\d{1,4}: )?_[^_`]+_$/;

/** A criterion's words, without the marks and notes that a worker adds to its line. */
export function withoutMarks(text: string): string {
  const unmarked = cutAtMark(tidy(text).replace(LEADING_MARKS, ""));
  return tidy(cutAt(unmarked, TRAILING_NOTE));
}

/** What follows a mark is the worker's, unless the sentence goes on with a condition: "exit 0 ✅ and prints `x`". */
function cutAtMark(text: string): string {
  const head = cutAt(text, TRAILING_MARK);
  const mark = head === text ? undefined : GOES_ON.exec(text.slice(head.length))?.[0];
  if (!mark) return head;
  const rest = cutAt(text.slice(head.length + mark.length), TRAILING_MARK);
  const words = cutAt(rest, TRAILING_NOTE).replace(JOINER, "");
  return !isReport(words) && (isDemand(words) || isExpectation(words)) ? head + rest : head;
}

export function hasDoneMark(text: string): boolean {
  return /[✅✔✓☑]/.test(text) && /[✅✔✓☑]/.test(maskCode(text).replace(/→ ?"?.|"[^"]{0,200}"/g, ""));
}

/** The `C1` of "C1: tests pass", by which a table row may refer to the item. */
export function idOf(text: string): string | null {
  return ID.exec(text)?.[0] ?? null;
}

/** A template's row, with nothing of the author's own in it. */
export function isUnfilled(text: string): boolean {
  if (ITALIC_HINT.test(text)) return true;
  const own = tidy(text.slice(0, 2000)).replace(ID, "");
  if (UNFILLED_COMMAND.test(own)) return true;
  const rest = own.replace(UNFILLED, "");
  return !/[a-z\d\u00C0-\u1FFF\u3040-\uD7FF]/i.test(rest === own ? rest : rest.replace(/^[\w ]{1,20}:/, ""));
}
