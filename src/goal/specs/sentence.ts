import { parseExpectation } from "../../expect/parse.ts";
import { readItem } from "../criteria/item.ts";
import { type Purpose, purposeOf } from "../criteria/purpose.ts";
import { hasGiven } from "../criteria/scenario.ts";
import { anyOf, pattern } from "../languages/index.ts";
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
const VERB = anyOf("checking", "demand");
const CALLS_FOR_IT = pattern(`^(?:${VERB}|$)|${VERB}(?: (?:it|this|that|with|via|by|using)){0,2}:? ?$`);
const ONLY_CALLS_FOR_IT = pattern(`^(?:${anyOf("checking", "demand", "and", "checkFiller")}|[\\s,:(/-])*$`);
const DOES_WORK = pattern(`^${anyOf("working")}`);
const TO_VERIFY = pattern(`^\\((?=${VERB})(.*)\\)$|^(?:to |${anyOf("and")} )?${VERB}(?: that)?(?: it)? `);
/** Test-first work runs the tests to see them fail, which is no longer so at the end. */
const EXPECTS_RED = /(?<!\b(?:no|not|0|zero|without|any|fix|none) (?:\w+ )?)\b(?:fail(?:s|ing|ed)?|red)\b|失败|falh/i;
const FOLDER =
  /^(?:in|inside|from|under) (?:the )?(?:`([\w./-]+)`|([\w.-]*\/[\w./-]*?))(?: (?:folder|directory))?(?:[,.]? |\.?$)/;
const ELSEWHERE = /^(?:in|inside|from|on|against) (?!(?:the )?(?:\w+ )?root|(?:under|less than) \d)/i;

/** The checks in one task or criterion of a spec. Whatever is in doubt is left to the owner, and never run. */
export function readSpecSentence(words: string, voice: Voice): Reading {
  const text = markChecks(words.replace(ID, ""));
  if (voice === "by hand" || hasGiven(text)) return { checks: [], isSettled: false };
  const entries = readItem({ kind: "item", line: 1, text, box: "open", children: [] });
  const spans = findSpans(text);
  const leadOf = (command: string): string =>
    maskCode(text).slice(0, spans.find(({ code }) => code === command)?.start);
  const firstLead = leadOf(entries[0]?.command ?? "");
  const role = voice === "criterion" && DOES_WORK.test(text) ? "task" : voice;

  const checks = entries.flatMap(({ command, expectation: stated }): SpecCheck[] => {
    if (command === null) return [];
    const [place = "", ...folders] = FOLDER.exec(stated) ?? [];
    const expectation = stated.slice(place.length).replace(TO_VERIFY, "$1").replace(TO_VERIFY, "$1");
    const purpose = purposeOf(command);
    if (ELSEWHERE.test(expectation) || (role !== "criterion" && purpose === "check" && EXPECTS_RED.test(text)))
      return [];
    const lead = leadOf(command);
    const isCalledFor = role === "criterion" || CALLS_FOR_IT.test(lead) || CALLS_FOR_IT.test(firstLead);
    const isPlain = ONLY_CALLS_FOR_IT.test(firstLead.replaceAll(CODE, ""));
    const isUnderstood = parseExpectation(expectation, command).unread.length === 0;
    const runs = isCalledFor && mayRun(purpose, role, { isPlain, isUnderstood, hasExpectation: expectation !== "" });
    return runs ? [{ command, expectation, folder: folders.find(Boolean) ?? null }] : [];
  });
  const asksNoMore = role === "criterion" || ONLY_CALLS_FOR_IT.test(firstLead);
  return { checks, isSettled: checks.length > 0 && checks.length === entries.length && asksNoMore };
}

export function afterStep(voice: Voice): Voice {
  return voice === "by hand" ? voice : "later step";
}

interface Wording {
  /** The words before the command only say that it is run. */
  isPlain: boolean;
  hasExpectation: boolean;
  isUnderstood: boolean;
}

function mayRun(purpose: Purpose, voice: Voice, { isPlain, hasExpectation, isUnderstood }: Wording): boolean {
  if (purpose === "check") return true;
  if (purpose === "action" || voice === "later step" || !isUnderstood) return false;
  if (voice === "criterion") return isPlain || hasExpectation || purpose === "inspection";
  return isPlain && (hasExpectation || purpose === "inspection" || voice === "verification");
}
