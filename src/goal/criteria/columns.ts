import { anyOf, exactly, pattern } from "../languages/index.ts";
import { splitProse } from "../markdown/spans.ts";

/** Turns a cell into the words that would follow an arrow. */
type Wording = (cell: string, name: string) => string;

const EXPECTED = pattern(`${anyOf("expected")}|^target|^threshold|^pass$`);
const OBSERVED = /actual|observed|\bgot\b|\blast\b|current|obtid|atual|实际|当前/i;
const OUTPUT = exactly("outputColumn");
const CODES = /^`?(?:\d|non.?zero|!=|≠|非零)/i;
const LITERAL = /^[`"/]/;
const LIMIT = /^(max|min)(?:imum|\.)? (.+)/i;
const NOTHING = /^\(?(?:empty|none|nothing|vazi[oa]|nada|无|空)\)?$/i;
const IN_PARENTHESES = /^\((.*)\)$/;

const asWritten: Wording = (cell) => cell;

function eachValue(word: (value: string) => string): Wording {
  return (cell) => splitProse(cell.replace(IN_PARENTHESES, "$1"), /, /g).map(word).join(", ");
}

function printedOn(stream: string): Wording {
  return eachValue((value) => {
    if (NOTHING.test(value)) return `prints nothing${stream}`;
    return `${LITERAL.test(value) || !value.includes(" ") ? "prints " : ""}${value}${stream}`;
  });
}

const forbidden = eachValue((value) => `does not print ${value}`);

/** The first that matches a column's name decides. */
const WORDINGS: [RegExp, Wording][] = [
  [pattern(anyOf("exitColumn")), (cell) => (CODES.test(cell) ? `exit ${cell}` : cell)],
  [pattern(anyOf("forbiddenColumn")), (cell, name) => (NOTHING.test(cell) ? "" : forbidden(cell, name))],
  [/^(?:expected )?stderr\b/i, printedOn(" on stderr")],
  [/^(?:expected )?stdout\b/i, printedOn(" on stdout")],
  [EXPECTED, asWritten],
  [exactly("afterColumn"), asWritten],
  [OUTPUT, printedOn("")],
  [LIMIT, (cell, name) => `${name.replace(LIMIT, "$2")} at ${/^max/i.test(name) ? "most" : "least"} ${cell}`],
];

/** For each column, how its cells state an expectation; null where they state none. */
export function expectationColumns(names: string[]): (Wording | null)[] {
  // Beside an Expected column, a plain Output is where the worker records what it saw.
  const hasExpected = names.some(
    (name) => EXPECTED.test(name) && WORDINGS.find(([each]) => each.test(name))?.[0] === EXPECTED,
  );
  return names.map((name) => {
    if (OBSERVED.test(name) || (hasExpected && /^(?:output|sa[íi]da|输出|after|depois)$/i.test(name))) return null;
    return WORDINGS.find(([each]) => each.test(name))?.[1] ?? null;
  });
}
