import { expectationIn } from "./criteria/item.ts";
import { isUnfilled } from "./criteria/marks.ts";
import { isNote } from "./languages/index.ts";
import { readScopeSentence } from "./lines/declarations.ts";
import { allStatements, isStatement, type Statement } from "./markdown/blocks.ts";
import { endsWithColon, splitLabel, tidy } from "./markdown/prose.ts";
import type { Origin } from "./part.ts";
import type { Section } from "./sections.ts";
import type { NearMiss } from "./types.ts";

const INTRODUCES = /\b(?:following|below|these)\b|seguintes?|abaixo|以下|如下/i;

/** The boxes, and the prose among the criteria, that are on none of the lines that were read or listed. */
export function findLeftOut(sections: Section[], lines: Set<number>, origin: Origin): NearMiss[] {
  const isRead = (statement: Statement): boolean => allStatements([statement]).some(({ line }) => lines.has(line));
  const asksForSomething = ({ text }: Statement): boolean =>
    !isUnfilled(text) && !text.includes("`git diff") && !readScopeSentence(tidy(text), origin)?.isWhole;

  return sections.flatMap(({ role, blocks }) => {
    const isCriteria = role === "criteria" || role === "manual";
    const isKept = role === "constraints" || role === "humanGates";
    const boxes = allStatements(blocks).filter(({ box }) => !isKept && (role === "ignored" ? box === "open" : box));
    const prose = isCriteria ? blocks.filter(isStatement).filter(isRequirement) : [];
    return [...boxes, ...prose]
      .filter((statement) => !isRead(statement) && asksForSomething(statement))
      .map(({ line, text, box }) => ({
        file: origin.file,
        line,
        text: tidy(text),
        reason: box
          ? "It is not under a criteria heading, so it does not withhold done."
          : "It reads as a comment. Make it a list item, for the owner to sign off.",
      }));
  });
}

function isRequirement(statement: Statement): boolean {
  const { kind, text } = statement;
  const isIntro = endsWithColon(text) || INTRODUCES.test(text) || splitLabel(text)?.value === "";
  return kind === "paragraph" && !isIntro && !isNote(text) && expectationIn(statement) === null;
}
