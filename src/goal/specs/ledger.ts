import { withoutMarks } from "../criteria/marks.ts";
import { proseLines } from "../markdown/lines.ts";

export interface Attribute {
  name: string;
  value: string;
  /** unlazy cannot read such a line, so its author wrote it for a person. */
  isBulleted: boolean;
}

export interface Gate {
  line: number;
  text: string;
  section: string;
  isTicked: boolean;
  attributes: Attribute[];
}

export interface Ledger {
  gates: Gate[];
  owned: string[];
  abandoned: { line: number; text: string; id: string }[];
  /** Items and attributes that belong to no gate. */
  strays: { line: number; text: string }[];
}

const ITEM = /^(\s*)[-*+] (?:\[(.)\] )?(.*)/;
const HEADING = /^#+ (.*)/;
const ATTRIBUTE = /^\s*([-*] )?\*{0,2}(CHECK|EXPECT|CWD|EVIDENCE)(?::\*\*|\*\*:|:)(.*)/;
const HEADER = /^(OWNS|ABANDON):\s*(.*)/;
const GATE_ID = /^\*{0,2}[A-Z]+-?\d[\w.-]*\*{0,2}:/;

/** Reads GATES.md line by line, as unlazy does. Markdown would join the lines and take commands for emphasis. */
export function readLedger(lines: string[], title: string): Ledger {
  const ledger: Ledger = { gates: [], owned: [], abandoned: [], strays: [] };
  let section = title;
  let gate: Gate | undefined;
  for (const { text, number: line } of proseLines(lines, ATTRIBUTE)) {
    const [, bullet, name, value = ""] = ATTRIBUTE.exec(text) ?? [];
    const [, header, words = ""] = HEADER.exec(text) ?? [];
    const [, indent, box, item] = ITEM.exec(text) ?? [];
    const heading = HEADING.exec(text)?.[1];
    if (name && gate) gate.attributes.push({ name, value: value.trim(), isBulleted: bullet !== undefined });
    else if (name) ledger.strays.push({ line, text: text.trim() });
    else if (header === "OWNS") ledger.owned.push(...words.replaceAll("`", "").trim().split(/ *, */));
    else if (header) ledger.abandoned.push({ line, text, id: words.split(/[\s:]/)[0] ?? "" });
    else if (box !== undefined || GATE_ID.test(item ?? heading ?? "")) {
      const outcome = withoutMarks(item ?? heading ?? "");
      gate = { line, text: outcome, section, isTicked: /x/i.test(box ?? ""), attributes: [] };
      ledger.gates.push(gate);
    } else if (heading !== undefined) {
      [gate, section] = [undefined, withoutMarks(heading)];
    } else if (indent === "") {
      gate = undefined;
      ledger.strays.push({ line, text: item ?? "" });
    }
  }
  return ledger;
}
