import type { Clause } from "../../expect/clauses.ts";
import { traitsOf } from "../../expect/command.ts";
import { parseExpectation } from "../../expect/parse.ts";
import type { Amount, Phrase } from "../../expect/phrase.ts";
import { loneCallOf } from "../../shell/parse.ts";
import { hasLetterFlag, isSearch } from "../../shell/utilities.ts";
import { anyOf, isNote, pattern } from "../languages/index.ts";
import { splitProse } from "../markdown/spans.ts";
import { toPhrase } from "./conditions.ts";
import { idOf } from "./marks.ts";
import type { Check } from "./sentence.ts";

/** What becomes of some words that come before a command. */
type Reading = "expectation" | "for the owner" | "description";

const LONGEST_LEAD = 600;
const BOUND_IN_ASIDE = / ?\(([<>≤≥][^()]{1,40})\)/g;
const PLAIN_ASIDE = / ?\([a-z][\w -]{0,30}\)(?= \S)(?<! \d[\w -]{0,30}\))/gi;
const BREAK = pattern(`[,;.] |[()]|: ?(?![\\d<>≤≥ ])| [—–-] |→| ${anyOf("and")} `, "g");
const OPENING = pattern(`^${anyOf("demand")} ?`);
const CLOSING = pattern(`(?: ?${anyOf("means")})?[ :.,]{0,3}$`);
/** What a worker writes beside a criterion that it has met. */
const RESULT = /^(?:now |was )|^\d+(?:\/\d+)? (?:tests? )?(?:passed|passing|failed)\b|^\d+\/\d+/i;
const VALUE = /\d+(?:\.\d+)?(?![\w.]*[`"])|(?<=[`"])[^`"]+(?=[`"])/g;
const COMPARES = /fail.?under|threshold|check.coverage|--m(?:ax|in)|\b(?:grep|test|assert|timeout|jq -e)\b|\[ |==/;
const DENIES_WARNINGS = /max-warnings[ =]0|-D ?warnings|-W ?error|error-on-warnings/;
const TEST_SCRIPT =
  /\b(?:npm|pnpm|yarn|bun|make|just|task|mvnw?|gradlew?|dotnet|mix|rake) [^|&;]{0,80}\b(?:tests?|e2e)\b/;
const CHECKER = /check|verif|valid|lint|assert|\b(?:grep|test|diff|cmp)\b/;
const PERFORMANCE_UNIT = /^(?:%|[mµun]?s$|sec|seg|milli|min|[kmg]i?b$|毫?秒)/i;

/**
 * Gives the checks of a criterion the conditions that its leading words state, as in "p95 under 200 ms: `bench`".
 * A condition that no one command's output can settle is returned for the owner.
 */
export function applyLead<Each extends Check>(lead: string, checks: Each[]): { checks: Each[]; unsettled: string[] } {
  const running = checks.filter(({ command }) => command !== null);
  const [check] = running;
  if (!check?.command) return { checks, unsettled: [] };

  const expectations = [check.expectation];
  const unsettled: string[] = [];
  for (const clause of clausesOf(lead)) {
    if (running.some((each) => isCoveredBy(clause, each))) continue;
    if (running.some(statesOwnOutput) && boundsOf(toPhrase(clause)).length === 0) continue;
    const deniesMatch = running.length === 1 && check.expectation === "" && isAbsence(clause, check.command);
    const reading = deniesMatch ? "expectation" : readingOf(clause, check.command);
    if (reading === "expectation" && running.length === 1) expectations.push(deniesMatch ? "no matches" : clause);
    else if (reading !== "description") unsettled.push(clause);
  }
  const expectation = expectations.filter(Boolean).join(", ");
  return { checks: checks.map((each) => (each === check ? { ...each, expectation } : each)), unsettled };
}

/** Whether some of the words would count as a condition if they came before the command. */
export function isCondition(words: string, command: string): boolean {
  return clausesOf(words).some((clause) => readingOf(clause, command) !== "description");
}

export function runsTests(command: string): boolean {
  return traitsOf(command).namesTestRunner || TEST_SCRIPT.test(command);
}

function clausesOf(lead: string): string[] {
  const words = lead.slice(idOf(lead)?.length, LONGEST_LEAD).replace(BOUND_IN_ASIDE, " $1").replace(PLAIN_ASIDE, "");
  return splitProse(words, BREAK)
    .map((clause) => clause.trim().replace(OPENING, "").replace(CLOSING, ""))
    .filter(Boolean)
    .filter((clause, index) => index === 0 || !(RESULT.test(clause) || isNote(clause)));
}

/** The expectation restates the condition, or the command makes the comparison itself. */
function isCoveredBy(clause: string, { command, expectation }: Check): boolean {
  if (/warning/i.test(clause) && DENIES_WARNINGS.test(command ?? "")) return true;
  const stated = COMPARES.test(command ?? "") ? `${expectation} ${command}` : expectation;
  const figures = new Set(stated.match(/\d+(?:\.\d+)?/g));
  const values = clause.replace(/\b[a-z]+\d+\b/gi, "").match(VALUE);
  return values?.every((value) => (/^[\d.]+$/.test(value) ? figures.has(value) : stated.includes(value))) ?? false;
}

/** Where the author has said what the command must show, only a threshold can add to it. */
function statesOwnOutput({ command, expectation }: Check): boolean {
  if (expectation === "") return false;
  const { clauses, unread } = parseExpectation(expectation, command ?? "");
  return unread.length > 0 || clauses.some(({ kind }) => kind !== "exit" && kind !== "green");
}

/** In "No TODO is left: `grep -r TODO src`", exit 0 would mean the opposite. */
function isAbsence(clause: string, command: string): boolean {
  const argv = loneCallOf(command);
  const isPlainSearch = isSearch(argv) && !hasLetterFlag(argv, "v") && !hasLetterFlag(argv, "L");
  return isPlainSearch && toPhrase(clause).terms[0]?.role === "no";
}

function readingOf(clause: string, command: string): Reading {
  const phrase = toPhrase(clause);
  const statesOutput =
    phrase.has("shows", "exit") && (phrase.has("number", "code", "quote") || /[A-Z]{2}$/.test(clause));
  if (!phrase.has("number", "no", "empty", "non-zero") && !statesOutput) return "description";

  const { clauses, unread } = parseExpectation(clause, command);
  const isRead = unread.length === 0;
  if (isRead && clauses.some(measuresRun)) return "expectation";

  const bounds = boundsOf(phrase);
  // Before a test runner, "returns 404" and "at most 3 retries" say what the tests are about.
  if (runsTests(command))
    return bounds.some(({ unit }) => PERFORMANCE_UNIT.test(unit)) || isTally(phrase) ? "for the owner" : "description";

  const isChecker = CHECKER.test(command);
  const isMeasure = bounds.length > 0 || isTally(phrase);
  const isSilence = isRead && phrase.has("shows") && clauses.some(({ kind }) => kind === "nothing");
  const statesFailure = phrase.has("exit") && (phrase.has("non-zero") || Boolean(phrase.amount?.value));
  if (!isMeasure && !statesFailure && !isSilence && !(statesOutput && !phrase.has("exit"))) return "description";

  // A label is looked for in the output, which a description's subject need not be in.
  const hasLooseLabel = clauses.some(
    (each) => each.kind === "number" && each.source === "label" && (isChecker || /\s/.test(each.label) || statesOutput),
  );
  if (isRead && !hasLooseLabel) return "expectation";
  if (isChecker && !isMeasure) return "description";
  return statesFailure ? "expectation" : "for the owner";
}

/** A figure of the run itself that exit 0 does not vouch for, as it does for "0 failed" and "no errors". */
function measuresRun(clause: Clause): boolean {
  if (clause.kind === "count") return clause.bound.value > 0 || (clause.of !== "failed" && clause.of !== "errors");
  if (clause.kind === "number") return clause.source === "coverage" || clause.source === "duration";
  return clause.kind === "new-tests";
}

/** "All 12 parser tests pass", "90% coverage of the parser", "no compiler warnings". */
function isTally(phrase: Phrase): boolean {
  const countsTests = phrase.without("all").terms[0]?.role === "number" && phrase.has("tests");
  const countsWarnings = phrase.has("warnings") && (phrase.has("no") || phrase.amount?.value === 0);
  return countsTests || countsWarnings || (phrase.has("coverage") && phrase.amounts.some(({ unit }) => unit));
}

function boundsOf({ amounts }: Phrase): Amount[] {
  return amounts.filter(({ relation }) => relation !== null);
}
