import { markBareCommand } from "../criteria/bare.ts";
import { isUnfilled } from "../criteria/marks.ts";
import { hasGiven } from "../criteria/scenario.ts";
import type { Document } from "../markdown/document.ts";
import { splitProse } from "../markdown/spans.ts";
import { type Draft, mergeParts, type Origin, type Part } from "../part.ts";
import { amongNotes, type Entry, listed, manual, optional, readEntry, runnable, toWords } from "./entries.ts";
import { type Located, readJson, stringsIn } from "./json.ts";
import { FIELDS, stateOf, stringOf, valuesOf } from "./json-fields.ts";
import { joinOutcome, readSpecSentence } from "./sentence.ts";

/** Taskmaster appends these to a task's words as the work goes on. */
const APPENDED = /<info added on [\s\S]*|\[Updated:? \d[\s\S]*/;
const NEXT_STEP = /\n+\s*(?:[-*] |\d+[.)] )?|(?<=[a-z\uE000)]\.) (?=[A-Z])/g;

/** A JSON file of tasks, stories or features, each with a flag that its worker sets. */
export function readJsonTasks(document: Document, origin: Origin): Part {
  const root = readJson(document);
  const whole = mergeParts(root.items.length > 0 ? readTasks(root, null, origin) : readGroup(root, origin));
  const title = stringOf(root, /^(?:project|title|name)$/);
  return { ...whole, title, status: whole.ticks > 0 && whole.openItems.length === 0 ? "done" : null };
}

/** The file itself, or an object in it that is no task, such as one of Taskmaster's tags. */
function readGroup(group: Located, origin: Origin): Part[] {
  return [...group.fields].flatMap(([key, value]): Part[] => {
    if (FIELDS.criteria.test(key)) return [{ criteria: readCriteria(value, origin.file, origin) }];
    if (FIELDS.verification.test(key)) return readVerification(value, origin.file, origin);
    const isTaskList = FIELDS.tasks.test(key) || value.items.some((item) => stateOf(item) !== null);
    if (isTaskList && !FIELDS.bookkeeping.test(key)) return readTasks(value, null, origin);
    return value.fields.size > 0 && !FIELDS.bookkeeping.test(key)
      ? readGroup(value, origin)
      : unread(key, value, origin);
  });
}

function readTasks(list: Located, section: string | null, origin: Origin): Part[] {
  return [...list.items, ...list.fields.values()].flatMap((task) =>
    task.items.length > 0 ? readTasks(task, section, origin) : [readTask(task, section, origin)],
  );
}

function readTask(task: Located, outerSection: string | null, origin: Origin): Part {
  const [title, description] = [FIELDS.title, FIELDS.description].map((key) => wordsOf(stringOf(task, key) ?? ""));
  const text = [...new Set([title, description, wordsOf(String(task.scalar ?? ""))])].filter(Boolean).join(": ");
  const name = [stringOf(task, /^id$/), title || text].filter(Boolean).join(" ");
  const hasParts = valuesOf(task, FIELDS.criteria, FIELDS.tasks).length > 0;
  const section = outerSection ?? (hasParts ? name : (stringOf(task, /^(?:category|area|phase)$/) ?? origin.file));
  const entry: Entry = { line: task.line, text, section };
  if (stringOf(task, /^optional$/) === "true" || stringOf(task, /^required$/) === "false")
    return optional(entry, origin);

  const criteria = valuesOf(task, FIELDS.criteria).flatMap((value) => readCriteria(value, section, origin));
  const own = readSteps(entry, valuesOf(task, FIELDS.steps), criteria.length > 0, origin);
  const others = [...task.fields].flatMap(([key, value]): Part[] => {
    if (FIELDS.verification.test(key)) return readVerification(value, section, origin);
    if (!FIELDS.tasks.test(key)) return unread(key, value, origin);
    const parts = readTasks(value, section, origin);
    // Taskmaster's `expand` adds and replaces subtasks during the work.
    return key === "subtasks" ? parts.map(asReplaceable) : parts;
  });
  const state = stateOf(task);
  const whole = mergeParts([
    {
      criteria: [...own, ...criteria],
      wording: [text],
      openItems: state === "open" ? [name] : [],
      ticks: Number(state !== null && state !== "open"),
    },
    ...others,
  ]);
  if (state !== "withdrawn") return whole;
  return { ...whole, openItems: [], criteria: whole.criteria.map((each) => ({ ...each, isWithdrawn: true })) };
}

/** A task and its steps are one scenario for the owner, unless commands or criteria of its own say when it is done. */
function readSteps(task: Entry, values: Located[], hasCriteria: boolean, origin: Origin): Draft[] {
  const steps = values
    .flatMap(stringsIn)
    .flatMap(({ line, text }) =>
      splitProse(text.replace(APPENDED, ""), NEXT_STEP).map((step) => ({ line, text: wordsOf(step) })),
    )
    .filter(({ text }) => !isUnfilled(text));
  if (steps.length === 0) return hasCriteria || task.text === "" ? [] : readEntry(task, "task", origin);
  const needsGiven = steps.some(({ text }) => hasGiven(text));
  let isSettled = true;
  const checks = withOutcomesJoined(steps).flatMap((step) => {
    const reading = readSpecSentence(step.text, needsGiven ? "by hand" : isSettled ? "verification" : "later step");
    isSettled &&= reading.isSettled;
    return reading.checks.map((check) => runnable({ ...task, ...step }, check, origin));
  });
  const text = [task.text, ...steps.map((step) => step.text)].filter(Boolean).join(" · ");
  return isSettled ? checks : [manual({ ...task, text }, origin), ...checks];
}

function withOutcomesJoined<Step extends { text: string }>(steps: Step[]): Step[] {
  const joined: Step[] = [];
  for (const step of steps) {
    const last = joined.at(-1);
    const text = last && joinOutcome(last.text, step.text);
    if (text) joined[joined.length - 1] = { ...last, text };
    else joined.push(step);
  }
  return joined;
}

function readCriteria(value: Located, section: string, origin: Origin): Draft[] {
  let needsGiven = false;
  return linesIn(value).flatMap(({ line, text }) => {
    needsGiven ||= hasGiven(text) && !/\bthen\b/i.test(text);
    return readEntry({ line, text, section }, needsGiven ? "later step" : "criterion", origin);
  });
}

function readVerification(value: Located, section: string, origin: Origin): Part[] {
  return linesIn(value).map(({ line, text }) =>
    amongNotes(text, readEntry({ line, text: markBareCommand(text, true), section }, "verification", origin)),
  );
}

/** Each string is a line of its own. Of an object, the flag and the notes are left out. */
function linesIn(value: Located): { line: number; text: string }[] {
  const fields = [...value.fields].filter(
    ([key]) => !FIELDS.flag.test(key) && !FIELDS.bookkeeping.test(key) && !FIELDS.label.test(key),
  );
  const own = typeof value.scalar === "string" ? value.scalar.split(/\n\s*(?:[-*] )?/).map(wordsOf) : [];
  return [
    ...own.filter((text) => !isUnfilled(text)).map((text) => ({ line: value.line, text })),
    ...[...value.items, ...fields.map(([, field]) => field)].flatMap(linesIn),
  ];
}

/** A list of sentences under a key that is not known may be criteria. */
function unread(key: string, value: Located, origin: Origin): Part[] {
  if (Object.values(FIELDS).some((known) => known.test(key)) || value.scalar !== null) return [];
  const first = stringsIn(value).find(({ text }) => /\S+ \S+ \S/.test(text));
  const reason = `goalcheck does not know the field "${key}". Put criteria under "acceptanceCriteria".`;
  return first ? [listed(first, reason, origin)] : [];
}

function asReplaceable({ criteria = [], ...part }: Part): Part {
  return { ...part, wording: [], criteria: criteria.map((criterion) => ({ ...criterion, isTransient: true })) };
}

function wordsOf(text: string): string {
  return toWords(text.replace(APPENDED, "").replace(/^\[[ xX]\] /, ""));
}
