import { readCode } from "../criteria/item.ts";
import { hasDoneMark, isUnfilled } from "../criteria/marks.ts";
import { hasGiven } from "../criteria/scenario.ts";
import { rowsAsItems } from "../criteria/table.ts";
import { isNote } from "../languages/index.ts";
import { type Block, type Heading, isStatement, type Statement } from "../markdown/blocks.ts";
import { endsWithColon, splitLabel, tidy, toName } from "../markdown/prose.ts";
import { mergeParts, type Origin, type Part } from "../part.ts";
import { holdsCriteria, type Role, roleOf } from "../sections.ts";
import { amongNotes, criteriaOf, type Entry, listed, optional, readEntry, runnable, toWords } from "./entries.ts";
import { outline, sectionOf } from "./outline.ts";
import { afterStep, CHECKPOINT, holdsCommand, readSpecSentence, STORY_TEST, type Voice } from "./sentence.ts";

interface Context {
  origin: Origin;
  section: string;
  voice: Voice;
  isOptional: boolean;
}

const MAIN_TASK = /^\d+\. /;
const TASK_ID = /^T\d{2,4}:? (?![—–→(]|and |depends|can |must )/;
const STAR = /^\\?\* /;
const OPTIONAL =
  /[([]optional(?:[)\]]| ?[,:—–-])|^(?:\S*\d\S* )?(?:\[\w+\] )*optional(?::|$)|[(（]可选[)）]|\(opcional\)/i;
const LATER =
  /^(?:optional|future|deferred)(?: (?:tasks|work|enhancements|improvements))?$|^out of scope$|^non-goals$/i;

/** A Markdown list of tasks. Every box is one, under any heading. */
export function readTaskList(blocks: Block[], origin: Origin): Part {
  const { placed, goalLines } = outline(blocks, origin);
  let mainTask: { name: string; under: Heading | undefined } | undefined;
  const parts = placed.map(({ block, headings }): Part => {
    const roles = headings.slice(headings[0]?.level === 1 ? 1 : 0).map(({ text }) => roleOf(toName(text)));
    const role = roles.findLast((each) => each !== null) ?? "other";
    const isTask = isStatement(block) && block.box !== null;
    // Kiro's lists have numbered tasks where the others have headings.
    if (isTask && MAIN_TASK.test(wordsOf(block))) mainTask = { name: wordsOf(block), under: headings.at(-1) };
    const context: Context = {
      origin,
      section: mainTask && mainTask.under === headings.at(-1) ? mainTask.name : sectionOf(headings, 2, origin),
      voice: role === "manual" ? "by hand" : holdsCriteria(role) ? "verification" : "task",
      isOptional: headings.some(({ text }) => OPTIONAL.test(tidy(text)) || LATER.test(toName(text))),
    };
    return isTask ? readTask(block, context) : readBetweenTasks(block, role, context);
  });
  const whole = mergeParts([...goalLines, ...parts]);
  const boxes = placed.flatMap(({ block }) => (isStatement(block) && block.box ? [block] : []));
  return { ...whole, status: boxes.some(isTicked) && whole.openItems.length === 0 ? "done" : null };
}

function wordsOf({ text }: Statement): string {
  return toWords(text.replace(STAR, ""));
}

function isTicked({ box, text }: Statement): boolean {
  return box === "ticked" || hasDoneMark(text);
}

function readTask(task: Statement, outer: Context): Part {
  const { origin, section } = outer;
  const entry: Entry = { line: task.line, text: wordsOf(task), section };
  const isOptional = outer.isOptional || STAR.test(task.text) || OPTIONAL.test(entry.text);
  const needsGiven = [task, ...task.children.filter(isStatement)].some(({ text }) => hasGiven(text));
  const context: Context = { ...outer, isOptional, ...(needsGiven && { voice: "by hand" }) };
  const nested = readDetails(task.children, context);
  if (isUnfilled(entry.text)) return mergeParts([listed(entry, "It is not filled in.", origin), ...nested]);
  if (isOptional) return mergeParts([optional(entry, origin), ...nested]);

  const reading = readSpecSentence(entry.text, context.voice);
  // A task that is nothing but a check is decided by that check.
  const isOpen = !isTicked(task) && !reading.isSettled;
  return mergeParts([
    { criteria: criteriaOf(entry, reading, origin), openItems: isOpen ? [entry.text] : [] },
    ...nested,
  ]);
}

/** What is nested under a task belongs to it, and is signed off with it. */
function readDetails(blocks: Block[], context: Context): Part[] {
  const { origin, section, isOptional } = context;
  let { voice } = context;
  return blocks.flatMap((block): Part[] => {
    if (block.kind === "code") return isOptional ? [] : [readFence(block, context)];
    if (!isStatement(block)) return [];
    if (block.box !== null) return [readTask(block, context)];
    if (isNote(block.text) || hasDoneMark(block.text)) return [];
    const entry = { line: block.line, text: wordsOf(block), section };
    const isVerification = voice === "task" && holdsCriteria(roleOf(splitLabel(entry.text)?.label ?? "") ?? "other");
    const ownVoice = isVerification ? "verification" : voice;
    const { checks, isSettled } = readSpecSentence(entry.text, isOptional ? "by hand" : ownVoice);
    if (!isSettled) voice = afterStep(voice);
    const criteria = checks.map((check) => runnable(entry, check, origin));
    const isLeftOut = checks.length === 0 && !isOptional && holdsCommand(entry.text);
    return [
      amongNotes(entry.text, criteria),
      isLeftOut ? listed(entry, "Its command is not run. The owner signs it off with its task.", origin) : {},
      ...readDetails(block.children, context),
    ];
  });
}

/** A block of commands may set something up for its later lines, so only the project's own checks run. */
function readFence(code: Block & { kind: "code" }, { origin, section, voice }: Context): Part {
  const parts = readCode(code).map(({ line, text, folder = null }): Part => {
    const entry = { line, text, section };
    const [check] = readSpecSentence(text, afterStep(voice)).checks;
    return check
      ? amongNotes(text, [runnable(entry, { ...check, folder }, origin)])
      : listed(entry, "It is a step of the work, so it is not run.", origin);
  });
  return mergeParts(parts);
}

function readBetweenTasks(block: Block, role: Role, context: Context): Part {
  const { origin, section, isOptional, voice } = context;
  const isAmongCriteria = role === "criteria" || role === "manual";
  if (block.kind === "code") return isAmongCriteria && !isOptional ? readFence(block, context) : {};
  if (block.kind === "table")
    return mergeParts(isAmongCriteria ? rowsAsItems(block).map((row) => readBetweenTasks(row, role, context)) : []);
  if (!isStatement(block)) return {};

  const entry = { line: block.line, text: wordsOf(block), section };
  const { label = "", value = "" } = splitLabel(entry.text) ?? {};
  const nested = block.children.map((child) =>
    isStatement(child) && child.box !== null ? readTask(child, context) : readBetweenTasks(child, role, context),
  );
  const isStoryTest = STORY_TEST.test(entry.text);
  const isCheckpoint = CHECKPOINT.test(entry.text) && holdsCommand(entry.text);
  const isCriterion = (isAmongCriteria || (value !== "" && roleOf(label) === "criteria")) && !endsWithColon(entry.text);
  if (isUnfilled(entry.text)) return mergeParts(nested);
  if (isNote(block.text) || !(isStoryTest || isCheckpoint || isCriterion)) {
    const reason = whyUnread(block, entry.text, role);
    return mergeParts([reason ? listed(entry, reason, origin) : {}, ...nested]);
  }
  if (isOptional) return mergeParts([optional(entry, origin), ...nested]);
  const ownVoice = isStoryTest ? afterStep(voice) : voice === "task" ? "verification" : voice;
  return mergeParts([amongNotes(entry.text, readEntry(entry, ownVoice, origin)), ...nested]);
}

/** Null for prose that nobody would take for a task or a check. */
function whyUnread({ kind }: Statement, text: string, role: Role): string | null {
  if (kind === "item" && role !== "ignored" && TASK_ID.test(text)) return "It has no box, so it is not read as a task.";
  return holdsCommand(text) ? "It is no task or checkpoint, so its command is not run. Give it a box." : null;
}
