import { toSubstring } from "../../expect/substring.ts";
import { isUnfilled } from "../criteria/marks.ts";
import { obstacleOf } from "../criteria/runnable.ts";
import { unquoted } from "../criteria/shell.ts";
import { allFromRoot } from "../lines/paths.ts";
import { findSpans, toSpan } from "../markdown/spans.ts";
import type { Origin, Part } from "../part.ts";
import { listed, manual, runnable } from "../specs/entries.ts";
import { OPEN_BOX, type SpecFormat } from "../specs/format.ts";
import { type Attribute, type Gate, readLedger } from "../specs/ledger.ts";
import { GOAL_LINE, outline } from "../specs/outline.ts";
import { within } from "./dialect.ts";

const LOCATION = /(?:^|\/)(?:GATES\.md|gates\/[^/]+\.md)$/i;
const BOOKKEEPING = ["GATES.md", "gates/*.md", "PLAN.md", ".unlazy/", ".unlazy-hook-state.json"];
/** Some authors describe a review in place of a command. */
const NO_COMMAND =
  /^\(?(?:[Nn]one|n\/a|N\/A|[Mm]anual|MANUAL)(?![\w./-])|^[A-Z][a-z]+ [a-z]+ [a-z]+ |^(?!.*echo ).* (?:and|the) [a-z]/;

/** unlazy's ledger of gates. */
export const gates: SpecFormat = {
  name: "gates",
  places: ["GATES.md"],
  mark: /^[\s*-]*(?:CHECK|EVIDENCE)\**:/m,
  unfinished: OPEN_BOX,
  matches({ document: { path, lines } }) {
    if (!LOCATION.test(path) && !lines.some((line) => /^# Gates\b/.test(line))) return false;
    return readLedger(lines, path).gates.some(({ attributes }) => attributes.length > 0);
  },
  read({ document, origin }) {
    const { gates: all, owned, abandoned, strays } = readLedger(document.lines, origin.file);
    // unlazy lets the agent stop once each gate is met or abandoned.
    const isOver = ({ isTicked, text }: Gate): boolean =>
      isTicked || abandoned.some(({ id }) => text.startsWith(`${id}:`));
    return [
      ...outline(document.blocks, origin).goalLines,
      ...all.map((gate) => readGate(gate, origin)),
      ...strays
        .filter(({ text }) => !GOAL_LINE.test(text))
        .map((stray) => listed(stray, "It belongs to no gate.", origin)),
      ...abandoned.map((line) => listed(line, "An abandoned gate is still due, and the owner decides on it.", origin)),
      {
        // A scope that was read in part would refuse honest work.
        only: owned.some((path) => /\s|^<|^none$/.test(path)) ? [] : allFromRoot(owned.filter(Boolean), origin.folder),
        status: abandoned.length > 0 && all.every(isOver) ? "BLOCKED" : null,
        bookkeeping: within(origin.folder, BOOKKEEPING),
      },
    ];
  },
};

function readGate(gate: Gate, origin: Origin): Part {
  const checks = splitChecks(gate.attributes);
  if (checks.length === 0)
    return isUnfilled(gate.text) ? listed(gate, "It is not filled in.", origin) : { criteria: [manual(gate, origin)] };
  const criteria = checks.flatMap((attributes) => {
    const named = (wanted: string): Attribute[] => attributes.filter(({ name }) => name === wanted);
    const [command = "", folder = null] = ["CHECK", "CWD"].map((name) => named(name).map(withoutBackticks)[0]);
    const expected = named("EXPECT").map((each) => toExpectation(each, command));
    if (command && !NO_COMMAND.test(unquoted(command)) && obstacleOf(command) !== "placeholder")
      return (expected.length > 0 ? expected : [""]).map((expectation) =>
        runnable(gate, { command, expectation, folder }, origin),
      );
    return manual({ ...gate, text: [gate.text, ...attributes.map(({ value }) => value)].join(" → ") }, origin);
  });
  return { criteria };
}

/** Each CHECK with the lines that go with it. EVIDENCE is the worker's. */
function splitChecks(attributes: Attribute[]): Attribute[][] {
  const checks: Attribute[][] = [];
  for (const attribute of attributes.filter(({ name, value }) => name !== "EVIDENCE" && value !== "")) {
    const last = checks.at(-1);
    if (last && !(attribute.name === "CHECK" && last.some(({ name }) => name === "CHECK"))) last.push(attribute);
    else checks.push([attribute]);
  }
  return checks;
}

function withoutBackticks({ value }: Attribute): string {
  const [span] = findSpans(value);
  return span && span.end - span.start === value.length ? span.code : value;
}

function toExpectation(attribute: Attribute, command: string): string {
  const expected = withoutBackticks(attribute);
  const [, source, flags = ""] = /^\/(.+)\/([a-z]*)$/.exec(expected) ?? [];
  if (source) return `matches ${toSpan(`/${source}/${flags.replace(/[^imsu]/g, "")}`)}`;
  const meansExitCode = /^exits? (?:code )?0$/i.test(expected) && !/exit/i.test(command);
  const isProse = meansExitCode || /^<.* .*>$/.test(expected) || (attribute.isBulleted && expected === attribute.value);
  return isProse ? expected : toSubstring(expected);
}
