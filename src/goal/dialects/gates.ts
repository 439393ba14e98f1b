import { toSubstring } from "../../expect/substring.ts";
import { isUnfilled, withoutMarks } from "../criteria/marks.ts";
import { obstacleOf } from "../criteria/runnable.ts";
import { unquoted } from "../criteria/shell.ts";
import { allFromRoot } from "../lines/paths.ts";
import { proseLines } from "../markdown/lines.ts";
import { findSpans, toSpan } from "../markdown/spans.ts";
import type { Origin, Part } from "../part.ts";
import { listed, manual, runnable } from "../specs/entries.ts";
import { OPEN_BOX, type SpecFormat } from "../specs/format.ts";
import { outline } from "../specs/outline.ts";
import { within } from "./dialect.ts";

interface Gate {
  line: number;
  text: string;
  section: string;
  isTicked: boolean;
  checks: { command?: string; expectations: string[]; folder?: string }[];
}

const ITEM = /^(\s*)[-*+] (?:\[(.)\] )?(.*)/;
const ATTRIBUTE = /^\s*([-*] )?\*{0,2}(CHECK|EXPECT|CWD|EVIDENCE)(?::\*\*|\*\*:|:)\s*(.*?)\s*$/;
const HEADER = /^(OWNS|ABANDON):\s*(.*)/;
const GATE_ID = /^\*{0,2}[A-Z]+-?\d[\w.-]*\*{0,2}:/;
/** Some authors describe a review there. */
const NO_COMMAND =
  /^\(?(?:[Nn]one|n\/a|N\/A|[Mm]anual|MANUAL)(?![\w./-])|^[A-Z][a-z]+ [a-z]+ [a-z]+ |^(?!.*echo ).* (?:and|the) [a-z]/;

/** unlazy's ledger. It is read line by line, as its own checker does, since Markdown would join and unescape the lines. */
export const gates: SpecFormat = {
  name: "gates",
  places: ["GATES.md"],
  mark: /^[\s*-]*(?:CHECK|EVIDENCE)\**:/m,
  unfinished: OPEN_BOX,
  matches({ document: { path, lines } }) {
    const prose = proseLines(lines, ATTRIBUTE).map(({ text }) => text);
    const isNamed = /(?:^|\/)(?:GATES\.md|gates\/[^/]+\.md)$/i.test(path);
    const has = (line: RegExp): boolean => prose.some((text) => line.test(text));
    return isNamed ? has(ATTRIBUTE) : has(/^\s+CHECK:/) && has(/^\s+(?:EXPECT|EVIDENCE):/) && has(/^# Gates\b/);
  },
  read({ document, origin }) {
    const found: Gate[] = [];
    const parts: Part[] = [];
    const abandoned: string[] = [];
    let section = origin.file;
    let gate: Gate | undefined;
    for (const { text, number: line } of proseLines(document.lines, ATTRIBUTE)) {
      const [, bullet, attribute, value = ""] = ATTRIBUTE.exec(text) ?? [];
      const [, header, words = ""] = HEADER.exec(text) ?? [];
      const [, indent, box, outcome] = ITEM.exec(text) ?? [];
      if (attribute && gate) addAttribute(gate, attribute, value, bullet !== undefined);
      else if (attribute) parts.push(listed({ line, text: text.trim() }, "It stands under no gate.", origin));
      else if (header === "OWNS") parts.push({ only: readOwned(words, origin) });
      else if (header === "ABANDON") {
        abandoned.push(words.split(/[\s:]/)[0] ?? "");
        parts.push(listed({ line, text }, "An abandoned gate is still due. The owner decides on it.", origin));
      } else if (outcome !== undefined && (box !== undefined || GATE_ID.test(outcome))) {
        gate = { line, text: withoutMarks(outcome), section, isTicked: /x/i.test(box ?? ""), checks: [] };
        found.push(gate);
      } else if (text.startsWith("#") || indent === "") {
        gate = undefined;
        if (text.startsWith("#")) section = withoutMarks(text.replace(/^#+/, ""));
      }
    }
    // The tool lets the agent stop once each gate is met or abandoned.
    const isGivenUp = ({ isTicked, text }: Gate): boolean => isTicked || abandoned.includes(text.split(":")[0] ?? "");
    return [
      ...outline(document.blocks, origin).goalLines,
      ...parts,
      ...found.map((each) => readGate(each, origin)),
      {
        status: abandoned.length > 0 && found.every(isGivenUp) ? "BLOCKED" : null,
        bookkeeping: within(origin.folder, [
          "GATES.md",
          "gates/*.md",
          "PLAN.md",
          ".unlazy/",
          ".unlazy-hook-state.json",
        ]),
      },
    ];
  },
};

function addAttribute({ checks }: Gate, name: string, written: string, isBulleted: boolean): void {
  const [span, second] = findSpans(written);
  const value = span && !second && span.end - span.start === written.length ? span.code : written;
  if (name === "EVIDENCE" || value === "") return;
  const last = checks.at(-1);
  const check = last && !(name === "CHECK" && last.command !== undefined) ? last : { expectations: [] };
  if (check !== last) checks.push(check);
  if (name === "CHECK") check.command = value;
  if (name === "CWD") check.folder = value;
  // The tool cannot read a bulleted ledger, so the author of one wrote it for a person.
  if (name === "EXPECT")
    check.expectations.push(isBulleted && value === written ? value : toExpectation(value, check.command));
}

function toExpectation(expected: string, command = ""): string {
  const [, source, flags = ""] = /^\/(.+)\/([a-z]*)$/.exec(expected) ?? [];
  if (source) return `matches ${toSpan(`/${source}/${flags.replace(/[^imsu]/g, "")}`)}`;
  const meansExitCode = /^exits? (?:code )?0$/i.test(expected) && !/exit/i.test(command);
  return meansExitCode || /^<.*>$/.test(expected) ? expected : toSubstring(expected);
}

function readOwned(paths: string, { folder }: Origin): string[] {
  const names = paths.split(",").map((path) => path.replaceAll("`", "").trim());
  // A scope that was read in part would refuse honest work.
  return names.some((name) => /\s|^<|^none$/.test(name)) ? [] : allFromRoot(names.filter(Boolean), folder);
}

function readGate(gate: Gate, origin: Origin): Part {
  if (isUnfilled(gate.text) && gate.checks.length === 0) return listed(gate, "It is not filled in.", origin);
  const criteria = gate.checks.map(({ command, expectations, folder = null }) => {
    const expectation = expectations.join(", ");
    if (command && !NO_COMMAND.test(unquoted(command)) && obstacleOf(command) !== "placeholder")
      return runnable(gate, { command, expectation, folder }, origin);
    return manual({ ...gate, text: [gate.text, command, expectation].filter(Boolean).join(" → ") }, origin);
  });
  return { criteria: criteria.length > 0 ? criteria : [manual(gate, origin)] };
}
