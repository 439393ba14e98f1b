import { anyOf, pattern } from "../languages/index.ts";
import { CODE, findSpans, maskCode, type Span } from "../markdown/spans.ts";
import { ARROW } from "./bare.ts";
import { isRunnable } from "./runnable.ts";
import { likenessOf, undoTypography } from "./shell.ts";

/** A command and what it must show. A check that only a person can make has no command. */
export interface Check {
  command: string | null;
  expectation: string;
}

/** How far from a code span the words that bear on it are looked for. */
const REACH = 120;
const ASIDE = "\\([^()]{0,100}\\)";
const JOINER = `(?:[,;+&/·]|&&|${anyOf("and")})`;
const ARROW_NEXT = pattern(`^ ?(?:${ASIDE} ?|[×x]\\d+ ?)?(?:${ARROW.source}) ?`);
const OUTPUT_WORDS = `(?:${anyOf("output")} ?)?`;
const OUTCOME_NEXT = pattern(`^[ ,:—–-]{0,3}(?:${ASIDE} ?)?${OUTPUT_WORDS}${anyOf("outcome")}`);
const LEAD_IN = pattern(`^[ ,:;.)]{0,4}(?:[—–-]{1,2} )?${OUTPUT_WORDS}(?:${anyOf("expected")}: )?`);
const ONLY_JOINERS = pattern(`^ ?(?:${ASIDE} ?)?(?:${JOINER} ?){1,3}$`);
const NEXT_IN_LIST = pattern(`^ ?(?:${ASIDE})?, (?![\\d≥>]|no |all |zero )`);
const AFTER_JOINER = pattern(`(?:${JOINER}|\\.) ?(?:${anyOf("run")} ?)?$`);
const AT_START = /^(?:[A-Z]{1,5}-?\d{1,4}[:.)]? )?(?:the )?$/i;
const AFTER_RUN = pattern(`${anyOf("run")}(?: the)?(?: command)?:? ?$`);
const AFTER_BREAK = /(?:[:(—–]| -|\.) ?$/;
const MENTION = pattern(`${anyOf("mention")}(?:(?![,;:.—–] |\\()[^${CODE}→]){0,24}$`);
const FORBIDDING = pattern(`^(?:never|do not|don't|must not|avoid|nunca|n[ãa]o|不要|禁止)(?![a-z])[^.;→]*$`);
const OPTIONAL = pattern(anyOf("optional"));
const UNATTENDED = pattern(`^ ?${anyOf("unattended")}`);
const EXIT_WORDS = /^(?:exit|pass|succe|c[óo]digo|no error|sem erro|0 |ok\b)/i;
const TAIL = pattern(`(?: ?(?:[,;.+&·]|${anyOf("and")})){1,3} ?(?:${anyOf("run")}:? ?)?$`);

/** The checks in one tidy sentence of a criterion, in order. */
export function readSentence(text: string): Check[] {
  const masked = maskCode(text);
  const spans = findCommands(text, masked);
  const rest = masked.slice(spans.at(-1)?.end);
  // In "`a`, `b`, a look at the page", the last is a check of its own.
  const goesOn = spans.length > 1 && NEXT_IN_LIST.test(rest) && !OUTCOME_NEXT.test(rest);
  const checks: Check[] = goesOn ? [{ command: null, expectation: "" }] : [];

  // From the end, because commands in a row share the words after the last: "`a` and `b` pass".
  let shared = "";
  for (const [index, span] of [...spans.entries()].reverse()) {
    const next = spans[index + 1];
    const after = masked.slice(span.end, next?.start);
    const isInRow = next !== undefined && (ONLY_JOINERS.test(after) || isChain(after));
    const end = goesOn && !next ? span.end : next?.start;
    const expectation: string = isInRow ? shared : toExpectation(text.slice(span.end, end), next !== undefined);
    shared = expectation;

    const command = undoTypography(span.code).replace(/^\$ /, "");
    const isExplicit = ARROW_NEXT.test(after);
    const isOptional = !isExplicit && OPTIONAL.test(masked.slice(Math.max(0, span.start - REACH), span.end + 40));
    const runs = isRunnable(command, isExplicit) && !isOptional && !UNATTENDED.test(after);
    checks.push(runs ? { command, expectation } : { command: null, expectation: "" });
  }
  return checks.reverse();
}

function isChain(between: string): boolean {
  return between.replace(ARROW, "").trim() === "";
}

/** The words that state an expectation, from all those that follow a command. */
export function toExpectation(after: string, isBeforeCommand = false): string {
  const arrow = ARROW_NEXT.exec(after);
  const words = arrow ? after.slice(arrow[0].length) : after.replace(LEAD_IN, "").replace(ARROW_NEXT, "");
  const tail = words.slice(-40).replace(isBeforeCommand ? TAIL : /(?<!\.)[.;,]$/, "");
  const expectation = (words.slice(0, -40) + tail).trim();
  const prose = maskCode(expectation);
  const isUnopened = prose.endsWith(")") && !prose.includes("(");
  return isUnopened ? expectation.slice(0, -1).trim() : expectation;
}

function findCommands(text: string, masked: string): Span[] {
  const commands: Span[] = [];
  const firstArrow = masked.search(ARROW);
  let isInExpectation = false;

  for (const span of findSpans(text)) {
    const previous = commands.at(-1);
    const before = masked.slice(Math.max(previous?.end ?? 0, span.start - REACH), span.start);
    const after = masked.slice(span.end, span.end + REACH);
    const likeness = likenessOf(undoTypography(span.code).replace(/^\$ /, ""));
    if (likeness === "other") continue;

    const arrow = ARROW_NEXT.exec(after);
    const hasOutcome = arrow !== null || OUTCOME_NEXT.test(after);
    const isFirst = span.start < REACH && !previous && AT_START.test(before);
    const isRun = AFTER_RUN.test(before);
    const isInRow = previous !== undefined && !isInExpectation && ONLY_JOINERS.test(before);
    let isCommand: boolean;
    if (
      !isFirst &&
      ((!arrow && MENTION.test(before)) || FORBIDDING.test(before)) &&
      !(arrow && AFTER_BREAK.test(before))
    ) {
      isCommand = false;
    } else if (likeness === "word") {
      isCommand = (isFirst || isRun) && arrow !== null && EXIT_WORDS.test(after.slice(arrow[0].length));
    } else if (previous && !isInRow) {
      // Code in an expectation is a literal, unless a new clause starts with it.
      const opensClause = AFTER_JOINER.test(before) || (!isInExpectation && (isRun || AFTER_BREAK.test(before)));
      isCommand = opensClause && (likeness === "command" ? hasOutcome || !isInExpectation : arrow !== null);
    } else if (likeness === "possible") {
      const hasFlag = /\s--?[a-z]/i.test(span.code);
      const isPlaced = isFirst || isInRow || AFTER_BREAK.test(before);
      isCommand = /run|exec|rod|运行|执行/i.test(before.slice(-12)) ? isRun : isPlaced && (hasFlag || hasOutcome);
    } else {
      const isAfterArrow = firstArrow >= 0 && firstArrow < span.start && !isInRow;
      const isListed = AFTER_BREAK.test(before) || (AFTER_JOINER.test(before) && !before.includes(CODE));
      isCommand = isFirst || isInRow || isRun || hasOutcome || isListed || (isAfterArrow && after === "");
      isCommand ||= leadsRow(masked, span);
    }
    if (!isCommand) continue;
    commands.push(span);
    isInExpectation =
      arrow !== null ||
      (hasOutcome && new RegExp(`^[^,;.]{0,30}${CODE}`).test(after) && !/pass|succe|green/.test(after.slice(0, 12)));
  }
  return commands;
}

const ROW_WITH_OUTCOME = pattern(`^(?: ?(?:${JOINER} ?){1,2}${CODE}+){1,9} ?${OUTPUT_WORDS}${anyOf("outcome")}`);

function leadsRow(masked: string, span: Span): boolean {
  return ROW_WITH_OUTCOME.test(masked.slice(span.end, span.end + 4 * REACH));
}
