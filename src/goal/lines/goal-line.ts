import { UserError } from "../../errors.ts";
import { markBareCommand } from "../criteria/bare.ts";
import { isUnfilled, withoutMarks } from "../criteria/marks.ts";
import { obstacleOf } from "../criteria/runnable.ts";
import { likenessOf, undoTypography } from "../criteria/shell.ts";
import { exactly, isNote } from "../languages/index.ts";
import { isStatement, type Statement } from "../markdown/blocks.ts";
import { splitLabel } from "../markdown/prose.ts";
import { findSpans, maskCode } from "../markdown/spans.ts";
import type { Origin, Part } from "../part.ts";
import type { Allowance } from "../types.ts";
import { readCaps } from "./caps.ts";
import { readPaths, requireFromRoot } from "./paths.ts";

interface GoalLine {
  label: string;
  /** The words after the colon, or each line nested under it. */
  values: string[];
  line: number;
  origin: Origin;
}

/** A reader returns null when the words after its label are prose. */
const READERS: [RegExp, (line: GoalLine) => Part | null][] = [
  [/^frozen$/i, (line) => readPathLine("frozen", line)],
  [/^only$/i, (line) => readPathLine("only", line)],
  [/^editable$/i, (line) => readPathLine("editable", line)],
  [/^allow$/i, readAllow],
  [/^setup$/i, (line) => mapCommands(line, (setup) => ({ setup }))],
  [/^teardown$/i, (line) => mapCommands(line, (teardown) => ({ teardown }))],
  [exactly("quick"), (line) => mapCommands(line, (commands) => ({ quick: commands.join(" && ") }))],
  [/^caps$/i, readStrictCaps],
  [exactly("caps"), readFreeCaps],
];
const ALLOWANCES: Allowance[] = ["suppressions", "snapshots"];
const ONLY_COMMANDS = /^(?:\uE000+(?!\uE000)(?:[,;]| and| then| e| &&){0,2} ?){1,20}(?:[.(—–→#-].*)?$/;

/** Null when the statement is no goal line; "unread" when it only has the label of one. */
export function readGoalLine(statement: Statement, origin: Origin): Part | "unread" | null {
  const labelled = splitLabel(statement.text.replace(/^[✅✔✓]\uFE0F? ?/, ""));
  const read = labelled?.hasColon && READERS.find(([label]) => label.test(labelled.label))?.[1];
  if (!labelled || !read) return null;
  const nested = statement.children.filter(isStatement).filter(({ text }) => !isNote(text));
  const values = labelled.value ? [labelled.value] : nested.map(({ text }) => text);
  if (values.length === 0) return "unread";
  if (values.every((value) => isUnfilled(value) && !/`[.*/]+`/.test(value))) return {};
  return read({ label: labelled.label, values, line: statement.line, origin }) ?? "unread";
}

function readPathLine(key: "frozen" | "only" | "editable", { values, line, origin }: GoalLine): Part | null {
  const lists = values.map((value) => readPaths(withoutMarks(value), true));
  const isProse = lists.some(({ isPure }, index) => !isPure && !values[index]?.includes("`"));
  const paths = lists.flatMap((list) => list.paths);
  if (paths.length === 0 || (isProse && key === "only")) return null;
  return { [key]: paths.map((path) => requireFromRoot(path, origin, line)) };
}

function mapCommands({ values }: GoalLine, toPart: (commands: string[]) => Part): Part | null {
  const texts = values.map((value) => withoutMarks(markBareCommand(value)));
  if (!texts.every((text) => ONLY_COMMANDS.test(maskCode(text)))) return null;
  const commands = texts.flatMap((text) => {
    const end = maskCode(text).search(/[(—–→#-]|$/);
    return findSpans(text.slice(0, end)).map(({ code }) => undoTypography(code));
  });
  const areCommands = commands.every(
    (command) => likenessOf(command) !== "other" && obstacleOf(command) !== "placeholder",
  );
  return areCommands ? toPart(commands) : null;
}

function readAllow({ values, line, origin }: GoalLine): Part {
  const text = values
    .map(withoutMarks)
    .join(",")
    .replace(/\([^()]{0,200}\)| [—–] .*/g, "");
  const names = text
    .toLowerCase()
    .split(/[\s,;.`]+/)
    .filter((name) => name !== "" && name !== "and");
  const allow = names.map((name) => {
    const allowance = ALLOWANCES.find((known) => known === name || known === `${name}s`);
    if (allowance) return allowance;
    const remedy = "Write `Allow: suppressions`, `Allow: snapshots` or both. For paths, write `Editable:`.";
    throw new UserError(`"${name}" is nothing that a goal can allow.`, remedy, { path: origin.file, line });
  });
  return { allow };
}

function readStrictCaps({ values, line, origin }: GoalLine): Part {
  const { caps, unread } = readCaps(values.map(withoutMarks).join(", "));
  // The long-run kit's English template has the same label, with tokens and blanks among its caps.
  const [fault] = unread.filter((entry) => !/___|tokens?\b|per (?:cycle|round|iteration)/i.test(entry));
  if (fault === undefined) return { caps };
  const remedy = "Write caps like this: `Caps: time 2 h, 20 iterations, stall 3, memory 2 GB, timeout 10 min`.";
  throw new UserError(`The cap "${fault}" cannot be read.`, remedy, { path: origin.file, line });
}

function readFreeCaps({ label, values }: GoalLine): Part | null {
  const text = values.map(withoutMarks).join(", ");
  const { caps } = readCaps(/^max/i.test(label) ? `${label} ${text}` : text);
  return Object.keys(caps).length > 0 || !/^limits$/i.test(label) ? { caps } : null;
}
