import { anyOf, pattern } from "../languages/index.ts";
import { CODE, findSpans, maskCode, type Span } from "../markdown/spans.ts";
import { ARROW } from "./bare.ts";
import { isRunnable, obstacleOf } from "./runnable.ts";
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
const LEAD_IN = pattern(
  `^[ ,:;.)]{0,4}(?:[—–-]{1,2} )?${OUTPUT_WORDS}(?:${anyOf("and")} )?(?:${anyOf("expected")}: )?`,
);
const ONLY_JOINERS = pattern(`^ ?(?:${ASIDE} ?)?(?:${JOINER} ?){1,3}$`);
const NEXT_IN_LIST = pattern(`^ ?(?:${ASIDE})?, (?![\\d≥>]|no |all |zero )`);
const AFTER_JOINER = pattern(`(?:${JOINER}|\\.) ?(?:${anyOf("run")} ?)?$`);
const AT_START = /^(?:[A-Z]{1,5}-?\d{1,4}[:.)]? )?(?:the )?$/i;
const AFTER_RUN = pattern(`${anyOf("run")}(?: the)?(?: command)?:? ?$`);
const LEADS = /(?:^|: )(?:run )?$/i;
const SCRIPT_NAME = /\.(?:sh|py)$/;

const AFTER_RUN_ITSELF = /(?:run(?:ning)?|execut\w+|rod(?:ar|e)|运行|执行):? ?$/i;
const FLAG = /\s--?[a-z]/i;
const LITERAL_NEXT = pattern(`^(?!.{0,8}(?:pass|succe|green))[^,;.]{0,30}${CODE}`);
const ROW_WITH_OUTCOME = pattern(`^(?: ?(?:${JOINER} ?){1,2}${CODE}+){1,9} ?${OUTPUT_WORDS}${anyOf("outcome")}`);
const AFTER_BREAK = /(?:[:(—–]| -|\.) ?$/;
const MENTION = pattern(`${anyOf("mention")}(?:(?![,;:.—–] |\\()[^${CODE}→]){0,24}$`);
const FORBIDDING = pattern(`^(?:never|do not|don't|must not|avoid|nunca|n[ãa]o|不要|禁止)(?![a-z])[^.;→]*$`);
const OPTIONAL = pattern(anyOf("optional"));
const UNATTENDED = pattern(`^ ?${anyOf("unattended")}`);
const EXIT_WORDS = /^(?:exit|pass|succe|c[óo]digo|no error|sem erro|0 |ok\b)/i;
const PREPARATION = pattern(`^(?:[A-Z]{1,5}-?\\d{1,4}[:.)]? )?${anyOf("preparation")} $`);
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
    const isInRow = next !== undefined && (ONLY_JOINERS.test(after) || isChain(after) || isBetweenAsides(after));
    const end = goesOn && !next ? span.end : next?.start;
    const expectation: string = isInRow ? shared : toExpectation(text.slice(span.end, end), next !== undefined);
    shared = expectation;

    const command = toCommand(span);
    const isExplicit = ARROW_NEXT.test(after);
    const isOptional = !isExplicit && OPTIONAL.test(masked.slice(Math.max(0, span.start - REACH), span.end + 40));
    // Mid-sentence, a command with a side effect may be what the work is about: "the hook blocks `rm -rf x` → exit 2".
    const leads = LEADS.test(masked.slice(Math.max(0, span.start - REACH), span.start));
    const runs =
      isRunnable(command, isExplicit && (leads || obstacleOf(command) !== "side effect")) &&
      !isOptional &&
      !UNATTENDED.test(after);
    checks.push(runs ? { command, expectation } : { command: null, expectation: "" });
  }
  const preparation = checks.some(({ command }) => command !== null) ? preparationIn(text, spans) : [];
  return [...preparation, ...checks.reverse()];
}

/** In "After `npm run build`, `npm test` passes", the build runs first and has to succeed. */
function preparationIn(text: string, commands: Span[]): Check[] {
  const [span] = findSpans(text);
  if (!span || span.start === commands[0]?.start || !PREPARATION.test(text.slice(0, span.start))) return [];
  const command = toCommand(span);
  return likenessOf(command) === "command" && isRunnable(command, false) ? [{ command, expectation: "" }] : [];
}

/** The words of a sentence that come before its first command; all of them when it has none. */
export function leadOf(text: string): string {
  return text.slice(0, findCommands(text, maskCode(text))[0]?.start);
}

/** As in "types (`tsc`) and lint (`eslint .`) pass". */
function isBetweenAsides(between: string): boolean {
  return between.startsWith(")") && between.endsWith("(") && !OUTCOME_NEXT.test(between.slice(1));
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

/** A code span, with the masked prose on either side of it. */
interface Candidate {
  code: string;
  before: string;
  after: string;
  /** Whether a command comes earlier in the sentence, and whether its expectation has begun. */
  position: "first" | "after a command" | "in an expectation";
}

function findCommands(text: string, masked: string): Span[] {
  const commands: Span[] = [];
  let position: Candidate["position"] = "first";
  for (const span of findSpans(text)) {
    const before = masked.slice(Math.max(commands.at(-1)?.end ?? 0, span.start - REACH), span.start);
    const after = masked.slice(span.end, span.end + 4 * REACH);
    if (!isCommand({ code: toCommand(span), before, after, position })) continue;
    commands.push(span);
    const statesOutput = OUTCOME_NEXT.test(after) && LITERAL_NEXT.test(after);
    position = ARROW_NEXT.test(after) || statesOutput ? "in an expectation" : "after a command";
  }
  return commands;
}

function toCommand({ code }: Span): string {
  return undoTypography(code).replace(/^\$ /, "");
}

/** The less code looks like a command, the more the words around it have to say that it is one. */
function isCommand({ code, before, after, position }: Candidate): boolean {
  const likeness = likenessOf(code);
  if (likeness === "other") return false;
  const hasArrow = ARROW_NEXT.test(after);
  const leads = position === "first" && AT_START.test(before);
  if (!leads && isOnlyMentioned(before, hasArrow)) return false;
  if (likeness === "word") {
    const statesExit = EXIT_WORDS.test(after.replace(ARROW_NEXT, ""));
    return hasArrow && (leads || AFTER_RUN.test(before)) && (statesExit || SCRIPT_NAME.test(code));
  }
  if (leads && (hasArrow || likeness === "command")) return true;

  const hasOutcome = hasArrow || OUTCOME_NEXT.test(after);
  const isInRow = position === "after a command" && ONLY_JOINERS.test(before);
  const isSetOff = leads || isInRow || AFTER_BREAK.test(before);
  // Code in an expectation is a literal, unless a new clause starts with it.
  if (position === "in an expectation")
    return AFTER_JOINER.test(before) && (likeness === "command" ? hasOutcome : hasArrow);
  if (position === "after a command" && !isInRow) {
    return (isSetOff || AFTER_JOINER.test(before) || AFTER_RUN.test(before)) && (likeness === "command" || hasArrow);
  }
  if (likeness === "possible") return AFTER_RUN_ITSELF.test(before) || (isSetOff && (hasOutcome || FLAG.test(code)));
  const isListed = AFTER_JOINER.test(before) && !before.includes(CODE);
  const endsArrow = after === "" && ARROW.test(before);
  return isSetOff || isListed || endsArrow || hasOutcome || AFTER_RUN.test(before) || ROW_WITH_OUTCOME.test(after);
}

function isOnlyMentioned(before: string, hasArrow: boolean): boolean {
  if (!hasArrow) return MENTION.test(before) || FORBIDDING.test(before);
  return FORBIDDING.test(before) && !AFTER_BREAK.test(before);
}
