import { ARROW } from "./criteria/bare.ts";
import { readSteps } from "./criteria/code.ts";
import { withoutMarks } from "./criteria/marks.ts";
import { readSentence } from "./criteria/sentence.ts";
import { likenessOf } from "./criteria/shell.ts";
import { isNote, words } from "./languages/index.ts";
import { LINES } from "./lines/index.ts";
import { allStatements, type Block, type Statement } from "./markdown/blocks.ts";
import { splitLabel, tidy } from "./markdown/prose.ts";
import { findSpans, maskCode } from "./markdown/spans.ts";
import type { Draft } from "./part.ts";
import { holdsCriteria, roleOf, type Section } from "./sections.ts";
import type { NearMiss } from "./types.ts";

const MISSPELT_LABEL =
  /^(?:froz+e[nm]?|freeze|frozen (?:files|paths)|protected|locked|only (?:files|paths)|editables?|cap|tear.down|set.up)$/i;

/** The checks under a subheading of the criteria that reads as a log or an example. */
export function findSetAside(sections: Section[], criteria: Draft[], file: string): NearMiss[] {
  const known = new Set(criteria.map(({ command, expectation }) => `${command} → ${expectation}`));
  const isMissed = ({ text }: Statement): boolean =>
    !isNote(text) &&
    readSentence(withoutMarks(text)).some(
      ({ command, expectation }) => command && expectation && !known.has(`${command} → ${expectation}`),
    );
  return sections
    .filter(({ role, isAmongCriteria }) => role === "ignored" && isAmongCriteria)
    .flatMap(({ blocks, headings }) => {
      const reason = `"${headings.at(-1)}" reads as a log or an example, so nothing under it is run. Rename the heading.`;
      return allStatements(blocks)
        .filter(isMissed)
        .map(({ line, text }) => ({ file, line, text: tidy(text), reason }));
    });
}

/** What looks like a criterion or a goal line in these sections, yet is none of the goal's criteria. */
export function findNearMisses(sections: Section[], criteria: Draft[], file: string): NearMiss[] {
  const commands = new Set(criteria.map(({ command }) => command));
  const manualText = criteria.map(({ command, text }) => (command === null ? text : "")).join("\n");
  const lines = new Set(criteria.map(({ line }) => line));
  const isUnread = (code: string): boolean =>
    !commands.has(code) && !manualText.includes(code) && !code.startsWith("git diff");

  function explain(statement: Statement, { role }: Section): string | null {
    const { text, line, box } = statement;
    const label = splitLabel(text)?.label ?? "";
    if (MISSPELT_LABEL.test(label))
      return `Goal lines start with one of: ${LINES.map(([, line]) => line.label).join(", ")}.`;
    if (lines.has(line) || words.goalLineLabel.test(label) || !text.includes("`")) return null;
    if (holdsCriteria(role)) {
      const isMissed = findSpans(text).some(({ code }) => likenessOf(code) === "command" && isUnread(code));
      if (!isMissed) return null;
      return isNote(text)
        ? "It reads as a note, so its command is not run."
        : "Its command is not run. Make it a list item of its own.";
    }
    const isLabelled = label !== "" && roleOf(label) === "criteria";
    const isShaped = !isNote(text) && (box !== null || isLabelled || ARROW.test(maskCode(text)));
    const isMissed =
      isShaped &&
      readSentence(tidy(text)).some(
        ({ command, expectation }) => command && (expectation || isLabelled) && isUnread(command),
      );
    return isMissed ? "It is not under a criteria heading." : null;
  }

  function skippedSteps(block: Block): NearMiss[] {
    if (block.kind !== "code") return [];
    const skipped = readSteps(block).filter(
      ({ line, command }) => !lines.has(line) && isUnread(command) && !/^(?:cd|echo|set) /.test(command),
    );
    const reason = "It is not run. Write it as a criterion, or as a `Setup:` line if the checks need it.";
    return skipped.map(({ line, command }) => ({ file, line, text: command, reason }));
  }

  return sections.flatMap((section) => [
    ...allStatements(section.blocks).flatMap((statement) => {
      const reason = explain(statement, section);
      return reason ? { file, line: statement.line, text: tidy(statement.text), reason } : [];
    }),
    ...(holdsCriteria(section.role) ? section.blocks.flatMap(skippedSteps) : []),
  ]);
}
