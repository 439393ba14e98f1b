import { posix } from "node:path";
import { readBody } from "../body.ts";
import { countBoxes } from "../claims.ts";
import { allStatements } from "../markdown/blocks.ts";
import type { Origin, Part } from "../part.ts";
import { type Section, splitSections } from "../sections.ts";
import { asTransient, type Dialect, readNotes, readOtherDocument, type Source, within } from "./dialect.ts";
import { readPlain } from "./plain.ts";

/** The files of one piece of work differ in this word alone: `login-plan.md`, `login-checklist.md`. */
const KIND = /(?:implementation[-_])?(?:plan|checklist|spec)(?=\.md$)/i;
const ITEM_ID = /\b(?:CHK|PLAN|GATE)-\d{3}\b/;
const MATRIX_COLUMN = /required command or gate/i;

export const agenticLoop: Dialect = {
  name: "agentic-loop",
  matches({ document, origin }) {
    if (document.lines.some((line) => MATRIX_COLUMN.test(line)) || /(?:^|\/)plan\.md$/i.test(document.path))
      return true;
    if (!KIND.test(document.path)) return false;
    return (
      document.lines.some((line) => ITEM_ID.test(line)) ||
      origin.files.kind(posix.join(origin.folder, "AGENTIC_LOOP.md")) === "file"
    );
  },
  read(source) {
    const { document, origin } = source;
    const siblings = KIND.test(document.path)
      ? ["plan", "checklist", "evidence"].map((kind) => sibling(document.path, kind))
      : [];
    const checklist = siblings[1];
    const isChecklist = checklist?.toLowerCase() === document.path.toLowerCase();
    const bookkeeping = [
      ...siblings,
      ...within(origin.folder, [".agentic-loop/", "changes-it-*.md"]),
      ...within(origin.home, ["changes-it-*.md"]),
    ];
    const fromChecklist = checklist && !isChecklist ? readChecklist(checklist, source) : {};
    const sections = source.sections.map((section) => promote(section, isChecklist));
    return [
      // Beside a checklist, the plan's boxes are steps of the work.
      ...readPlain({ ...source, sections: fromChecklist.criteria?.length ? sections.map(demote) : sections }),
      fromChecklist,
      readMatrix({ ...origin, file: posix.join(origin.folder, ".agentic-loop/verification.md") }),
      { bookkeeping },
    ];
  },
};

function sibling(path: string, kind: string): string {
  return path.replace(KIND, (word) => (word === word.toUpperCase() ? kind.toUpperCase() : kind));
}

function holdsMatrix({ blocks }: Section): boolean {
  return blocks.some((block) => block.kind === "table" && block.header.some((name) => MATRIX_COLUMN.test(name)));
}

/** The matrix and the checklist's boxes are criteria under any heading. */
function promote(section: Section, isChecklist: boolean): Section {
  if (section.role !== "other" && section.role !== "testing") return section;
  const boxes = allStatements(section.blocks).filter(({ box }) => box !== null);
  const isCriteria = holdsMatrix(section) || boxes.some(({ text }) => isChecklist || text.includes("CHK-"));
  return isCriteria ? { ...section, role: "criteria" } : section;
}

function demote(section: Section): Section {
  return section.role === "other" ? { ...section, role: "background" } : section;
}

function readChecklist(path: string, { origin }: Source): Part {
  const blocks = readOtherDocument(origin, path)?.blocks ?? [];
  const sections = splitSections(blocks).map((section) => promote(section, true));
  return { ...readBody(sections, { ...origin, file: path }), ticks: countBoxes(blocks).ticked };
}

/** The agent keeps this matrix up to date as it works. */
function readMatrix(origin: Origin): Part {
  const tables = readNotes(origin, origin.file).filter((block) => block.kind === "table");
  const section: Section = { role: "criteria", layer: null, headings: [], blocks: tables };
  return holdsMatrix(section) ? { criteria: readBody([section], origin).criteria?.map(asTransient) } : {};
}
