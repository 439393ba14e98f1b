import { anyOf, isNote, pattern, words } from "../languages/index.ts";
import { type Block, isStatement, type Statement } from "../markdown/blocks.ts";
import { endsWithColon, splitLabel } from "../markdown/prose.ts";
import { maskCode } from "../markdown/spans.ts";
import { roleOf } from "../sections.ts";
import { ARROW } from "./bare.ts";
import { isTranscript, readSteps, toLiterals } from "./code.ts";
import { addExpectation, type Entry, expectationIn, readCode, readItem } from "./item.ts";
import { hasGiven, isLaterStep } from "./scenario.ts";
import { rowsAsItems } from "./table.ts";

const NOT_FOR_RUNNING = pattern(
  `^(?:never|do not|don't|avoid|to (?:set ?up|install|reset))\\b|${anyOf("excluded")}|\\b(?:example|e\\.g\\.|output|set.?up|first install)\\W{0,3}$`,
);
const LABELLED_COMMAND = pattern(
  `${anyOf("command")}: |^(?:run|verify|ensure) (?:\\w+ ){0,2}(?:tests?|lint|typecheck|build)`,
);
const OUTCOME = pattern(`^${anyOf("outcome")}`);
const CHECK_LINE = pattern(`^(?:(?:run|rode|rodar|运行):? ?\`|\`[^\`]+\` ?(?:${ARROW.source}))`);

/** The criteria in the blocks under a criteria heading. */
export function readCriteria(blocks: Block[]): Entry[] {
  const entries: Entry[] = [];
  const isAllProse = blocks.every((block) => block.kind === "paragraph" || (isStatement(block) && isNote(block.text)));
  const firstItem = blocks.findIndex((block) => block.kind === "item" && !endsWithColon(block.text));
  /** The paragraph that introduces the blocks now being read. */
  let intro: Statement | null = null;

  for (const [index, block] of blocks.entries()) {
    const isAfterList = firstItem >= 0 && index > firstItem;
    // A transcript after a list of criteria is the worker's evidence.
    const isEvidence = isAfterList && block.kind === "code" && isTranscript(block);
    const isMuted = isEvidence || (intro !== null && mutes(intro, block));
    const expectation = isStatement(block) && block.box === null ? expectationIn(block) : null;
    if (isStatement(block) && expectation !== null) {
      addExpectation(entries, expectation);
    } else if (block.kind === "paragraph") {
      // Prose after the criteria is comment or log; prose before them introduces them.
      const isCheck = CHECK_LINE.test(block.text) || words.commandLabel.test(splitLabel(block.text)?.label ?? "");
      const read = readItem(block);
      const hasCommand = read.some(({ command }) => command !== null);
      const isFirst = entries.length === 0 && !endsWithColon(block.text);
      if (
        hasCommand
          ? isCheck || (entries.length === 0 && !isAfterList && (isAllProse || statesOutcome(read)))
          : isAllProse && isFirst && index === 0
      ) {
        entries.push(...read);
      }
    } else if (block.kind === "code" && intro && expectationIn(intro) === "" && readSteps(block).length === 0) {
      addExpectation(entries, toLiterals(block));
    } else if (!isMuted) {
      for (const entry of readBlock(block)) entries.push(entry);
    }
    if (block.kind === "paragraph") intro = block;
    else if (block.kind !== "item") intro = null;
  }
  return withoutScenarios(entries, blocks);
}

/** The "When" and "Then" lines that follow a "Given" line need what it describes. */
function withoutScenarios(entries: Entry[], blocks: Block[]): Entry[] {
  const lines = new Set<number>();
  let isInScenario = false;
  for (const block of blocks) {
    isInScenario = isStatement(block) && (hasGiven(block.text) || (isInScenario && isLaterStep(block.text)));
    if (isInScenario) lines.add(block.line);
  }
  return entries.map((entry) => (lines.has(entry.line) ? { ...entry, command: null, expectation: "" } : entry));
}

function readBlock(block: Block): Entry[] {
  if (block.kind === "code") return readCode(block);
  if (block.kind === "table") return rowsAsItems(block).flatMap(readItem);
  return block.kind === "item" ? readItem(block) : [];
}

/** Whether a paragraph makes a log or an example of the block after it. A checkbox is never either. */
function mutes(intro: Statement, block: Block): boolean {
  if (block.kind === "item" && (block.box !== null || !endsWithColon(intro.text))) return false;
  if (isNote(intro.text)) return endsWithColon(intro.text) || !/^\W{0,2}note/i.test(intro.text);
  return endsWithColon(intro.text) && NOT_FOR_RUNNING.test(maskCode(intro.text).slice(-200));
}

function statesOutcome(entries: Entry[]): boolean {
  return entries.some(({ command, expectation }) => command !== null && OUTCOME.test(expectation));
}

/** The criteria of a section whose heading promises none. They have to speak for themselves. */
export function readLooseCriteria(blocks: Block[], takesBoxes: boolean): Entry[] {
  const statements = blocks
    .flatMap((block) => (block.kind === "table" ? rowsAsItems(block) : block))
    .filter(isStatement);
  // Where one item of a list is plainly a criterion, the others are too.
  if (statements.some(isPlainlyCriterion)) {
    const hasBoxes = statements.some(({ box }) => box !== null);
    const listed = statements.filter(
      (each) => (hasBoxes ? each.box !== null : each.kind === "item") || isPlainlyCriterion(each),
    );
    const entries = listed.flatMap((each) =>
      isPlainlyCriterion(each) || each.text.startsWith("`") ? readItem(each) : readTask(each),
    );
    return withoutScenarios(entries, statements);
  }
  return statements.flatMap((each) => (takesBoxes && each.box !== null ? readTask(each) : readLabelled(each)));
}

/** A command that a task merely names is part of the work, so only a labelled one runs. */
function readTask(task: Statement): Entry[] {
  const entries = readItem(task);
  const isLabelled = (text: string): boolean => LABELLED_COMMAND.test(maskCode(text));
  return entries.map((entry) => (isLabelled(entry.text) ? entry : { ...entry, command: null, expectation: "" }));
}

function isPlainlyCriterion(statement: Statement): boolean {
  const prose = maskCode(statement.text);
  if (statement.kind === "paragraph" && !(CHECK_LINE.test(statement.text) && ARROW.test(prose))) return false;
  const texts = [prose, ...statement.children.filter(isStatement).map(({ text }) => maskCode(text))];
  const hasArrow = texts.some((text) => ARROW.test(text));
  if (!hasArrow && statement.box === null) return false;
  const entries = readItem(statement);
  return hasArrow ? entries.some(({ command, expectation }) => command && expectation) : statesOutcome(entries);
}

/** A task of a plan may carry its own `Verify:` or `Acceptance criteria:` line. */
function readLabelled(statement: Statement): Entry[] {
  if (isNote(statement.text)) return [];
  const labelled = splitLabel(statement.text);
  if (!labelled || roleOf(labelled.label) !== "criteria")
    return statement.children.filter(isStatement).flatMap(readLabelled);
  return labelled.value ? readItem(statement) : readCriteria(statement.children);
}
