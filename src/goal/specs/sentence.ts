import { expectsFailure, parseExpectation } from "../../expect/parse.ts";
import { readItem } from "../criteria/item.ts";
import { purposeOf } from "../criteria/purpose.ts";
import { hasGiven } from "../criteria/scenario.ts";
import { leadOf as wordsBeforeCommand } from "../criteria/sentence.ts";
import { anyOf, pattern } from "../languages/index.ts";
import { endsWithColon } from "../markdown/prose.ts";
import { CODE, findSpans, maskCode } from "../markdown/spans.ts";
import { markChecks } from "./unquoted.ts";

/** What the words are to their author. Further down, it takes more for a command in them to be run. */
export type Voice =
  /** They say what must hold. */
  | "criterion"
  /** A task under a heading such as "Verification". */
  | "verification"
  /** They say what to do, so a command may be the work itself. */
  | "task"
  /** They follow something that a person does or sets up. */
  | "later step"
  /** They stand under a heading such as "Manual checks", or need a Given. */
  | "by hand";

export interface SpecCheck {
  command: string;
  expectation: string;
  /** As written. */
  folder: string | null;
}

export interface Reading {
  checks: SpecCheck[];
  /** The checks are all that the words ask for. */
  isSettled: boolean;
}

const ID = /^(?:(?:[A-Z]{1,5}-?\d[\w.]*|Step \d+|\d[\w.]*)[:.)]? )?(?:\[[\w -]{1,12}\] ?)*/;
/** The labels under which spec-kit says how a story or a phase is tried. */
export const STORY_TEST = /^independent test(?: criteria)?(?: ?\([^()`]*\))?: (?=.)/i;
export const CHECKPOINT = /^[^\w`]*(?:\w+ ){0,2}checkpoint(?: \w+)?(?: ?\([^()`]*\))?: (?=.)/i;
const VERB = anyOf("checking", "demand");
const CALLS_FOR_IT = pattern(`^(?:${VERB}|$)|${VERB}(?: (?:it|this|that|with|via|by|using)){0,2}:? ?$`);
const FILLER = pattern(`${anyOf("checking", "demand", "and", "checkFiller")}|[\\s,:(/-]`, "g");
const DOES_WORK = pattern(`^${anyOf("working")}`);
const TO_VERIFY = pattern(`^\\((?=${VERB})(.*)\\)$|^(?:to |${anyOf("and")} )?${VERB}(?: that)?(?: it)? `);
const VERIFIES_WITH = pattern(`^(${anyOf("demand")} [^\`]{1,200}) (?:with|via|using) (?=\`)`);
/** Test-first work runs the tests to see them fail, which is no longer so at the end. */
const EXPECTS_RED = /(?<!\b(?:no|not|0|zero|without|any|fix|none) (?:\w+ )?)\b(?:fail(?:s|ing|ed)?|red)\b|失败|falh/i;
const FOLDER =
  /^(?:in|inside|from|under) (?:the )?(?:`([\w./-]+)`|([\w.-]*\/[\w./-]*?))(?: (?:folder|directory))?(?:[,.]? |\.?$)/;
const ELSEWHERE = /^(?:in|inside|from|on|against) (?!(?:the )?(?:\w+ )?root|(?:under|less than) \d)/i;
/** These words after a check ask for nothing that its success does not show. */
const NO_DEMAND = /^(?:and )?fix (?:any|all) |^passes (?:when|if) .* (?:touched|changed)$/i;

/** A step that speaks of the run before it, and not of a page or a file. */
const OUTCOME_STEP = pattern(
  `^${anyOf("demand")} (?=it |(?:the |its |all )?(?:output|std(?:out|err)|exit|command|tests)\\b)`,
);

/** A command, with the words round it. */
interface Candidate extends SpecCheck {
  /** The words before it only say that it is run. */
  isPlain: boolean;
  /** They ask for it to be run, and do not merely name it. */
  isCalledFor: boolean;
  isUnderstood: boolean;
}

/** The checks in one task or criterion of a spec. Whatever is in doubt is left to the owner, and never run. */
export function readSpecSentence(words: string, stated: Voice): Reading {
  const text = markChecks(words.replace(ID, "").replace(STORY_TEST, "").replace(CHECKPOINT, "")).replace(
    VERIFIES_WITH,
    "$1: ",
  );
  if (stated === "by hand" || hasGiven(text)) return { checks: [], isSettled: false };
  const voice = (stated === "criterion" || stated === "verification") && DOES_WORK.test(text) ? "task" : stated;
  const entries = readItem({ kind: "item", line: 1, text, box: "open", children: [] });
  const leadOf = (command: string | null | undefined): string =>
    maskCode(text).slice(0, findSpans(text).find(({ code }) => code === command)?.start);
  const firstLead = leadOf(entries[0]?.command);
  const rest = firstLead.replace(FILLER, "");
  const isPlain = rest.replaceAll(CODE, "") === "";
  const isIntroduced =
    isPlain || voice === "criterion" || (voice === "verification" && endsWithColon(firstLead.trim()));

  const running = entries
    .flatMap(({ command, expectation }): Candidate[] => {
      if (command === null) return [];
      const isCalledFor = isIntroduced || [firstLead, leadOf(command)].some((lead) => CALLS_FOR_IT.test(lead));
      return [{ ...readAftermath(command, expectation), isPlain, isCalledFor }];
    })
    .filter((candidate) => mayRun(candidate, voice, text));
  const isWhole = running.length === entries.length && running.every(({ isUnderstood }) => isUnderstood);
  const asksNoMore = voice === "criterion" || rest === "";
  return { checks: running.map(toCheck), isSettled: running.length > 0 && isWhole && asksNoMore };
}

/** Whether the words hold a command, be it run or not. */
export function holdsCommand(words: string): boolean {
  return wordsBeforeCommand(words) !== words;
}

/** "Run `x`" and "Verify the output is `6`" as one sentence; null unless a check then settles both. */
export function joinOutcome(step: string, next: string): string | null {
  const outcome = next.replace(ID, "");
  if (!OUTCOME_STEP.test(outcome) || holdsCommand(outcome)) return null;
  const joined = `${step.replace(/\.$/, "")} and ${outcome.replace(OUTCOME_STEP, "")}`;
  return readSpecSentence(joined, "verification").isSettled ? joined : null;
}

export function afterStep(voice: Voice): Voice {
  return voice === "by hand" ? voice : "later step";
}

/** The words after a command: where it runs, and what it must show. */
function readAftermath(command: string, words: string): SpecCheck & Pick<Candidate, "isUnderstood"> {
  const [place = "", ...folders] = FOLDER.exec(words) ?? [];
  const rest = words.slice(place.length).replace(TO_VERIFY, "$1").replace(TO_VERIFY, "$1");
  const expectation = NO_DEMAND.test(rest) ? "" : rest;
  const isUnderstood = parseExpectation(expectation, command).unread.length === 0;
  return { command, expectation, folder: folders.find(Boolean) ?? null, isUnderstood };
}

function mayRun(candidate: Candidate, voice: Voice, sentence: string): boolean {
  const { command, expectation, isPlain, isCalledFor, isUnderstood } = candidate;
  if (!isCalledFor || ELSEWHERE.test(expectation)) return false;
  const purpose = purposeOf(command);
  if (purpose === "check") {
    const isOnlyNamed = !command.includes(" ") && !isPlain && !(isUnderstood && expectation !== "");
    return !isOnlyNamed && (voice === "criterion" || !EXPECTS_RED.test(sentence));
  }
  if (purpose === "action" || voice === "later step" || !isUnderstood) return false;
  const showsSomething = expectation !== "" || purpose === "inspection";
  return voice === "criterion" ? isPlain || showsSomething : isPlain && (showsSomething || voice === "verification");
}

/** The owner signs off the whole sentence, so words of which nothing is understood need not be signed off again. */
function toCheck({ command, expectation, folder, isUnderstood }: Candidate): SpecCheck {
  const read = parseExpectation(expectation, command);
  const saysNothing = !isUnderstood && read.clauses.length === 1 && !expectsFailure(read);
  return { command, expectation: saysNothing ? "" : expectation, folder };
}
