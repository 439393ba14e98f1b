import { posix } from "node:path";
import { escapeGlob } from "../../repo/patterns.ts";
import { isDoneWord } from "../claims.ts";
import { hasDoneMark, withoutMarks } from "../criteria/marks.ts";
import { isNote } from "../languages/index.ts";
import { allStatements, type Statement } from "../markdown/blocks.ts";
import { lineOf } from "../markdown/document.ts";
import { toName } from "../markdown/prose.ts";
import { asText } from "../markdown/yaml.ts";
import type { Origin, Part } from "../part.ts";
import { roleOf } from "../sections.ts";
import { listed, manual, readEntry, toWords } from "../specs/entries.ts";
import type { SpecFormat } from "../specs/format.ts";
import { outline, sectionOf } from "../specs/outline.ts";
import { within } from "./dialect.ts";

const LOCATION = /^((?:.*\/)?\.?backlog)\/(?:tasks|drafts|completed|archive\/tasks)\/([^/]+?)(?: - [^/]*)?\.md$/;
const TASK_FILE = /(?:^|\/)task[^/]*\.md$/;
/** The tool numbers the criteria anew when one is added or removed. */
const NUMBER = /^#\d+ /;

export const backlog: SpecFormat = {
  name: "backlog",
  places: ["backlog/tasks/*.md", ".backlog/tasks/*.md"],
  unfinished: /^status: *(?!['"]?(?:done|complete|cancel|won't))\S/im,
  matches: ({ document: { path, lines } }) =>
    LOCATION.test(path) || (TASK_FILE.test(path) && lines.some((line) => /^- \[.\] #1 |^<!-- AC:BEGIN/.test(line))),
  read({ document, origin }) {
    const { placed, goalLines } = outline(document.blocks, origin);
    const parts = placed.flatMap(({ block, headings }): Part[] => {
      const section = toName(sectionOf(headings, 2, origin));
      const statements = allStatements([block]).filter(({ box, text }) => box !== null || !isNote(text));
      if (roleOf(section) === "criteria" || NUMBER.test(statements[0]?.text ?? ""))
        return statements.map((each) => readCriterion(each, section, origin));
      if (/^description$/i.test(section)) return [{ wording: statements.map(({ text }) => withoutMarks(text)) }];
      const reason = `It stands under "${section}", which the worker writes.`;
      return statements.filter(({ box }) => box !== null).map((each) => listed(each, reason, origin));
    });
    const bookkeeping = within(origin.folder, ["backlog/", ".backlog/"]);
    const status = asText(document.frontmatter.status);
    const title = asText(document.frontmatter.title);
    // With no criteria, the task itself is what the owner signs off.
    if (title && !parts.some(({ criteria }) => criteria?.length)) {
      const entry = { line: lineOf(document.lines, "title:"), text: title, section: origin.file };
      parts.push({ criteria: [manual(entry, origin)], openItems: isDoneWord(status ?? "") ? [] : [title] });
    }
    return [...goalLines, ...parts, { bookkeeping, status }];
  },
  moves(path) {
    const [, root, id] = LOCATION.exec(path) ?? [];
    if (!root || !id) return null;
    // The file's name follows the task's title.
    const names = [`${escapeGlob(id)} - *.md`, escapeGlob(posix.basename(path))];
    const folders = ["tasks", "completed", "archive/tasks"].map((folder) => `${escapeGlob(root)}/${folder}`);
    return { from: path, to: folders.flatMap((folder) => names.map((name) => `${folder}/${name}`)) };
  },
};

function readCriterion({ line, text, box, kind }: Statement, section: string, origin: Origin): Part {
  const entry = { line, text: toWords(text.replace(NUMBER, "")), section };
  if (box === null && kind === "paragraph") return listed(entry, "It is no item of the list.", origin);
  const criteria = readEntry(entry, "criterion", origin);
  const isOpen = box === "open" && !hasDoneMark(text) && criteria.some(({ command }) => command === null);
  return { criteria, openItems: isOpen ? [entry.text] : [] };
}
