import { anyOf, isNote, pattern, words } from "../languages/index.ts";
import { type Block, type Code, isStatement, type Statement } from "../markdown/blocks.ts";
import { endsWithColon, splitLabel, tidy } from "../markdown/prose.ts";
import { toSpan } from "../markdown/spans.ts";
import { layerOf, roleOf } from "../sections.ts";
import type { Layer } from "../types.ts";
import { ARROW, markBareCommand } from "./bare.ts";
import { isTranscript, readSteps, toLiterals } from "./code.ts";
import { applyLead } from "./lead.ts";
import { isUnfilled, withoutMarks } from "./marks.ts";
import { restates, statesExpectation } from "./nested.ts";
import { isRunnable, obstacleOf } from "./runnable.ts";
import { hasGiven } from "./scenario.ts";
import { type Check, leadOf, readSentence, toExpectation } from "./sentence.ts";

/** A criterion as a block gives it. */
export interface Entry extends Check {
  line: number;
  text: string;
  layer?: Layer;
  /** A `cd` on an earlier line of its block. */
  folder?: string;
}

const ITEM_NUMBER = /^#\d+ /;
const STARTS_WITH_ARROW = pattern(`^(?:${ARROW.source})`);
const OPTIONAL = pattern(anyOf("optional"));
const CHANGE_FOLDER = /^cd +(["']?)([\w./ -]+)\1$/;
const SCAFFOLDING = /^(?:echo [^|&;]*|set [-+]\w+(?: pipefail)?|\w+=\S*|cd \S+)$/;

/** The criteria of a list item or paragraph, with all that is nested under it. */
export function readItem(item: Statement): Entry[] {
  if ((item.box === null && isNote(item.text)) || (isUnfilled(item.text) && item.children.length === 0)) return [];
  const labelled = splitLabel(item.text);
  const layer = layerOf(labelled?.label ?? tidy(item.text));
  if (layer && (labelled?.hasColon || item.children.length > 0)) {
    const items = labelled?.value ? [{ ...item, text: labelled.value }] : item.children.filter(isStatement);
    return items.flatMap(readItem).map((entry) => ({ layer, ...entry }));
  }

  const text = withoutMarks(markCommand(item.text.replace(ITEM_NUMBER, "")));
  const own = readSentence(text).map((check) => ({ ...check, line: item.line, text }));
  const { entries, details, subItems } = readChildren(item, own);
  const wording = [text, ...details].join(" ");
  const isGroup = subItems.length > 0 && (endsWithColon(text) || labelled?.value === "");
  if (entries.length === 0) {
    const manual = { command: null, expectation: "", line: item.line, text: wording };
    const isEmptyField = labelled?.hasColon && labelled.value === "" && item.children.length === 0 && item.box === null;
    return isGroup || isEmptyField || isUnfilled(wording) ? subItems : [manual, ...subItems];
  }

  const steps = [item, ...item.children.filter(isStatement).filter(({ text }) => !isNote(text))];
  if (steps.some(({ text }) => hasGiven(text))) {
    const scenario = steps.map(({ text }) => withoutMarks(text)).join(" ");
    return [{ command: null, expectation: "", line: item.line, text: scenario }, ...subItems];
  }

  const isOptional = own.length === 0 && OPTIONAL.test(text);
  const worded = entries.map((entry) => ({
    ...entry,
    ...(isOptional && { command: null, expectation: "" }),
    ...(own.length === 0 && { line: item.line, text: `${text} ${entry.text}`.trim() }),
  }));
  const { checks, unsettled } = applyLead(leadOf(text), worded);
  const forOwner = unsettled.map((text) => ({ command: null, expectation: "", line: item.line, text }));
  return [...checks, ...forOwner, ...subItems];
}

function markCommand(text: string): string {
  const labelled = splitLabel(text);
  if (!labelled?.value || text.includes("`")) return markBareCommand(text);
  const marked = markBareCommand(text);
  return marked === text
    ? text.slice(0, -labelled.value.length) +
        markBareCommand(
          labelled.value,
          words.commandLabel.test(labelled.label) || roleOf(labelled.label) === "criteria",
        )
    : marked;
}

/** Only what is labelled or announced counts, so that a worker's notes under a criterion change nothing. */
function readChildren(item: Statement, own: Entry[]): { entries: Entry[]; details: string[]; subItems: Entry[] } {
  const entries = [...own];
  const details: string[] = [];
  const subItems: Entry[] = [];
  const announces = endsWithColon(item.text) || splitLabel(item.text)?.value === "" || item.text === "";
  /** Lines that come before the command that they speak of. */
  const early: { words: string; isLabelled: boolean }[] = [];
  let isBare = own.at(-1)?.expectation === "";
  let previous: Block = item;

  for (const child of item.children) {
    const isAfterNote = previous !== item && isStatement(previous) && isNote(previous.text);
    if (child.kind === "code" && !isAfterNote) {
      const isAnnounced = isStatement(previous) && endsWithColon(previous.text);
      if (entries.length > 0 && isAnnounced && readSteps(child).length === 0)
        addExpectation(entries, toLiterals(child));
      else if (isAnnounced || (own.length === 0 && !isTranscript(child))) entries.push(...readCode(child));
    } else if (isStatement(child) && child.box !== null) {
      subItems.push(...readItem(child));
    } else if (isStatement(child) && child.text !== "" && !isNote(child.text) && !/^[✅✔✓❌]/.test(child.text)) {
      const expectation = expectationIn(child);
      const isCheckLine = words.commandLabel.test(splitLabel(child.text)?.label ?? "");
      const nested = expectation === null ? readItem(child) : [];
      const hasCommand = nested.some(({ command }) => command !== null);
      const count = entries.length;
      const { command, expectation: stated = "" } = entries.at(-1) ?? {};
      const line = wordsOf(child);
      if (count === 0 && !hasCommand && (expectation !== null || !announces))
        early.push({ words: expectation ?? line, isLabelled: expectation !== null });
      if (expectation !== null && entries.length > 0) addExpectation(entries, expectation);
      else if (hasCommand && (isCheckLine || announces || (own.length === 0 && startsWithCode(child))))
        entries.push(...nested);
      else if (hasCommand && ARROW.test(child.text) && (own.length === 0 || isAnother(child, nested, own)))
        entries.push(...nested);
      else if (announces && own.length > 0) addExpectation(entries, withoutMarks(child.text));
      else if (command && !hasCommand && !announces && statesExpectation(line, command, isBare))
        addExpectation(entries, restates(line, command, stated) ? "" : line);
      else if (announces && entries.length + subItems.length > 0) subItems.push(...nested);
      else if (announces || isCheckLine || expectation !== null) details.push(withoutMarks(child.text));
      if (entries.length > count) isBare = entries.at(-1)?.expectation === "";
      else if (expectation !== null) isBare = false;
    }
    previous = child;
  }
  const sole = entries.length === 1 ? entries[0]?.command : null;
  for (const { words, isLabelled } of early)
    if (sole && (isLabelled || statesExpectation(words, sole, false))) addExpectation(entries, words);
  // In "All of these:", a line with no command is a criterion beside those that have one.
  if (announces && own.length === 0 && entries.length > 0 && details.length > 0) {
    subItems.push({
      command: null,
      expectation: "",
      line: item.line,
      text: [withoutMarks(item.text), ...details].join(" "),
    });
  }
  return { entries, details, subItems };
}

/** A nested line as an expectation, with the output that it announces: "prints:" and a block. */
function wordsOf({ text, children }: Statement): string {
  const announced = endsWithColon(text) ? children.flatMap(clausesIn).join(", ") : "";
  // With its colon, "Output:" stays a label that a worker may have written.
  const opening = announced && !/^output:$/i.test(text) ? withoutMarks(text).replace(/:$/, "") : withoutMarks(text);
  return toExpectation(`→ ${opening} ${announced}`.trim());
}

function clausesIn(block: Block): string[] {
  if (block.kind === "code") return [toLiterals(block)];
  return isStatement(block) && !isNote(block.text) ? [block.text] : [];
}

/** The criterion's own command, nested under it with a result, is the worker's evidence. */
function isAnother({ text }: Statement, nested: Entry[], own: Entry[]): boolean {
  return text.startsWith("`") && !own.some(({ command }) => command === nested[0]?.command);
}

function startsWithCode({ text }: Statement): boolean {
  return (splitLabel(text)?.value ?? text).startsWith("`") || markBareCommand(text) !== text;
}

/** The words of an `Expected:` or `→` line; null for any other. */
export function expectationIn({ text, children }: Statement): string | null {
  if (STARTS_WITH_ARROW.test(text)) return toExpectation(withoutMarks(text));
  const labelled = splitLabel(text);
  if (!labelled || !words.expectedLabel.test(labelled.label)) return null;
  if (labelled.value && isUnfilled(labelled.value)) return "";
  const clauses = [
    labelled.value,
    ...children.filter((child) => isStatement(child) || !labelled.value).flatMap(clausesIn),
  ].filter(Boolean);
  const expectation = clauses.map((clause) => toExpectation(`→ ${withoutMarks(clause)}`)).join(", ");
  return /exit code/i.test(labelled.label) ? `exit ${expectation}` : expectation;
}

/** Adds words that stand on a line of their own to the last command before them. */
export function addExpectation(entries: Entry[], expectation: string): void {
  const last = entries.at(-1);
  if (!last || expectation === "") return;
  const text = `${last.text} → ${expectation}`;
  const joined = last.expectation.endsWith(":") ? `${last.expectation.slice(0, -1)} ` : `${last.expectation}, `;
  const words = last.command === null ? "" : (last.expectation && joined) + expectation;
  entries[entries.length - 1] = { ...last, text, expectation: words };
}

/** The criteria of a code block: one for each command that checks something. */
export function readCode(code: Code): Entry[] {
  const steps = readSteps(code);
  if (steps.some(({ command }) => command.startsWith("tmux "))) {
    const text = steps.map(({ command }) => toSpan(command.replace(/\s+/g, " "))).join(", ");
    return [{ command: null, expectation: "", line: code.line, text }];
  }

  let folder: string | undefined;
  return steps.flatMap(({ line, command, expectation }): Entry[] => {
    const target = CHANGE_FOLDER.exec(command)?.[2];
    // People write each `cd` from the root, unless it climbs.
    if (target) folder = target.startsWith("..") ? `${folder ?? "."}/${target}` : target;
    if (target || obstacleOf(command) === "side effect" || (SCAFFOLDING.test(command) && !expectation)) return [];
    const text = toSpan(command.replace(/\s*\n\s*/g, " ")) + (expectation && ` → ${expectation}`);
    if (isUnfilled(command)) return [];
    if (!isRunnable(command, false)) return [{ command: null, expectation: "", line, text }];
    return [{ command, expectation, line, text, ...(folder && !/^cd (?!\.\.)/.test(command) && { folder }) }];
  });
}
