import { ARROW } from "../criteria/bare.ts";
import { isUnfilled, withoutMarks } from "../criteria/marks.ts";
import { hasGiven, isLaterStep } from "../criteria/scenario.ts";
import { rowsAsItems } from "../criteria/table.ts";
import { isNote } from "../languages/index.ts";
import { allStatements, type Block, type Heading, isStatement, type Statement } from "../markdown/blocks.ts";
import { endsWithColon, splitLabel, toName } from "../markdown/prose.ts";
import { maskCode } from "../markdown/spans.ts";
import { mergeParts, type Origin, type Part } from "../part.ts";
import { roleOf } from "../sections.ts";
import { type Entry, manual, readEntry } from "./entries.ts";
import { outline, sectionOf } from "./outline.ts";
import { STORY_TEST, type Voice } from "./sentence.ts";

const NUMBERED = /^(?:N?FR|SC|AC|REQ)-?\d/;
const DEMAND = /\b(?:SHALL|MUST)\b/;
const HOLDS_REQUIREMENTS =
  /requirements?\b|scenarios?$|edge cases|outcomes|requisitos?\b|需求|要件|受け入れ|요구\s?사항/i;
const BACKGROUND =
  /^(?:key entities|glossary|assumptions|clarifications|dependencies|introduction)|checklist|execution (?:status|flow)|guidelines/i;
const SCENARIO = /^(?:scenario|cen[áa]rio|场景)(?: \d+)? ?[:：]/i;

/** The requirements and scenarios of a spec. They describe the product, so few of their commands are checks. */
export function readRequirements(blocks: Block[], origin: Origin): Part {
  const { placed, goalLines } = outline(blocks, origin);
  /** By its heading or its first step, each scenario that is written a step a line. */
  const scenarios = new Map<Heading | Statement, Entry>();
  const parts: Part[] = [];
  let given: Statement | undefined;
  let label: { name: string; under: Heading | undefined } | undefined;

  for (const { block, headings } of placed) {
    const names = headings.filter(({ level }) => level > 1).map(({ text }) => toName(text));
    if (names.some((name) => BACKGROUND.test(name) || (roleOf(name) === "ignored" && !/[:：]/.test(name)))) continue;
    const heading = headings.at(-1);
    const section = sectionOf(headings, 3, origin);
    const rows = block.kind === "table" ? rowsAsItems(block) : [];
    for (const statement of isStatement(block) ? [block] : rows) {
      const text = wordsOf(statement);
      if (isNote(statement.text) || isUnfilled(text)) continue;
      const labelled = statement.kind === "paragraph" ? splitLabel(statement.text) : null;
      if (labelled?.value === "") label = { name: labelled.label, under: heading };

      const opener = heading && SCENARIO.test(heading.text) ? heading : isLaterStep(text) ? given : undefined;
      if (opener) {
        const start = scenarios.get(opener) ?? { line: opener.line, text: withoutMarks(opener.text), section };
        scenarios.set(opener, { ...start, text: `${start.text} ${text}` });
        continue;
      }
      const entry = { line: statement.line, text, section };
      given = hasGiven(text) && !/\bthen\b/i.test(text) ? statement : undefined;
      const topics = label && label.under === heading ? [...names, label.name] : names;
      if (given) scenarios.set(given, entry);
      else if (isRequirement(statement, text, topics))
        parts.push({ criteria: readEntry(entry, voiceOf(statement), origin) });
    }
  }
  const whole = mergeParts([
    ...goalLines,
    ...parts,
    { criteria: [...scenarios.values()].map((one) => manual(one, origin)) },
  ]);
  return { ...whole, criteria: whole.criteria.sort((one, other) => one.line - other.line) };
}

/** Only a box or an arrow is written as a check. Any other line describes the product in some state. */
function voiceOf({ box, text }: Statement): Voice {
  return (box !== null || ARROW.test(maskCode(text))) && !isLaterStep(text) ? "criterion" : "later step";
}

/** With all that is nested under it, but for a worker's notes. */
function wordsOf(statement: Statement): string {
  const nested = allStatements(statement.children).filter(({ text }) => !isNote(text));
  return [statement, ...nested].map(({ text }) => withoutMarks(text)).join(" ");
}

function isRequirement({ kind, box }: Statement, text: string, topics: string[]): boolean {
  if (box !== null || NUMBERED.test(text) || hasGiven(text) || DEMAND.test(text)) return true;
  const isAmongCriteria = topics.some((name) => roleOf(name) === "criteria");
  if (kind === "item") return isAmongCriteria || topics.some((name) => HOLDS_REQUIREMENTS.test(name));
  if (endsWithColon(text) || splitLabel(text)?.hasColon) return STORY_TEST.test(text);
  return isAmongCriteria || /^requirement:/i.test(topics.at(-1) ?? "");
}
