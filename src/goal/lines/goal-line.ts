import { UserError } from "../../errors.ts";
import { markBareCommand } from "../criteria/bare.ts";
import { isUnfilled, withoutMarks } from "../criteria/marks.ts";
import { obstacleOf } from "../criteria/runnable.ts";
import { likenessOf, undoTypography } from "../criteria/shell.ts";
import { exactly, isNote } from "../languages/index.ts";
import { isStatement, type Statement } from "../markdown/blocks.ts";
import { splitLabel } from "../markdown/prose.ts";
import { findSpans, maskCode, splitProse, toSpan } from "../markdown/spans.ts";
import type { Origin, Part } from "../part.ts";
import type { Caps, Server } from "../types.ts";
import { findAddress, parseAddress } from "./address.ts";
import { readCaps } from "./caps.ts";
import { LINES } from "./index.ts";
import { readPaths, requireFromRoot } from "./paths.ts";
import type { LineText } from "./table.ts";

interface Written {
  label: string;
  /** The words after the colon, or each line nested under it. */
  values: string[];
  line: number;
  origin: Origin;
}

const LABELS = LINES.map(([field, entry]) => ({ field, entry, aliases: entry.alias && exactly(entry.alias) }));
const NEXT_NAME = /,? (?:and|or) |[,;] ?(?![^{}]{0,100}\})/;
const NAME = /^[^\s<>:]+$/;
const NEXT_SERVER = /(?:[,;]|,? and) (?=\uE000+ ?(?:→|-+>|=>))/g;
const ONLY_COMMANDS = /^(?:\uE000+(?!\uE000)(?:[,;]| and| then| e| &&){0,2} ?){1,20}(?:[.(—–→#-].*)?$/;

/** Null when the statement is no goal line; "unread" when it only has the label of one. */
export function readGoalLine(statement: Statement, origin: Origin): Part | "unread" | null {
  const labelled = splitLabel(statement.text.replace(/^[✅✔✓]\uFE0F? ?/, ""));
  if (!labelled?.hasColon) return null;
  const { label } = labelled;
  const known = LABELS.find(
    ({ entry, aliases }) => entry.label.toLowerCase() === label.toLowerCase() || aliases?.test(label),
  );
  if (!known) return null;
  const nested = statement.children.filter(isStatement).filter(({ text }) => !isNote(text));
  const values = labelled.value ? [labelled.value] : nested.map(({ text }) => text);
  if (values.length === 0) return "unread";
  if (values.every((value) => isUnfilled(value) && !/`[.*/]+`/.test(value))) return {};
  const piece = known.entry.read(toLineText({ label, values, line: statement.line, origin }));
  return piece === null ? "unread" : { [known.field]: piece };
}

function toLineText(written: Written): LineText {
  return {
    paths: (options) => readPathLine(written, options?.isWhole ?? false),
    names: () => readNames(written),
    commands: () => readCommands(written),
    choices: (known) => readChoices(written, known),
    servers: () => readServers(written),
    caps: () => (/^caps$/i.test(written.label) ? readStrictCaps(written) : readFreeCaps(written)),
  };
}

function fault({ origin, line }: Written, message: string, remedy: string): UserError {
  return new UserError(message, remedy, { path: origin.file, line });
}

function readPathLine({ values, line, origin }: Written, isWhole: boolean): string[] | null {
  const lists = values.map((value) => readPaths(withoutMarks(value), true));
  const isProse = lists.some(({ isPure }, index) => !isPure && !values[index]?.includes("`"));
  const paths = lists.flatMap((list) => list.paths);
  if (paths.length === 0 || (isProse && isWhole)) return null;
  return paths.map((path) => requireFromRoot(path, origin, line));
}

function readNames({ values }: Written): string[] | null {
  const texts = values.map((value) => withoutMarks(value).replace(/ \([^()]{0,200}\)| [—–] .*|\.$/g, ""));
  const names = texts.flatMap((text) => text.replace(/` `/g, ",").replaceAll("`", "").split(NEXT_NAME));
  return names.every((name) => NAME.test(name)) ? names : null;
}

function readCommands({ values }: Written): string[] | null {
  const texts = values.map((value) => withoutMarks(markBareCommand(value)));
  if (!texts.every((text) => ONLY_COMMANDS.test(maskCode(text)))) return null;
  const commands = texts.flatMap((text) => {
    const end = maskCode(text).search(/[(—–→#-]|$/);
    return findSpans(text.slice(0, end)).map(({ code }) => undoTypography(code));
  });
  return commands.every(isCommand) ? commands : null;
}

function isCommand(code: string): boolean {
  return likenessOf(code) !== "other" && obstacleOf(code) !== "placeholder";
}

function readServers(written: Written): Server[] | null {
  const texts = written.values.flatMap((value) => splitProse(markBareCommand(value), NEXT_SERVER));
  const servers = texts.flatMap((text) => readServer(withoutMarks(text), written) ?? []);
  return servers.length === texts.length ? servers : null;
}

function readServer(text: string, written: Written): Server | null {
  const [span] = findSpans(text);
  if (span?.start !== 0) return null;
  const command = undoTypography(span.code);
  const address = findAddress(text.slice(span.end));
  if (address === null ? !isCommand(command) : obstacleOf(command) === "placeholder") return null;
  if (address !== null && parseAddress(address)) return { command, address };
  const message = address === null ? "The server has no address." : `${address} is no address on this machine.`;
  const remedy = `Give a port or a local URL: Serve: ${toSpan(command)} → http://localhost:3000/health`;
  throw fault(written, message, remedy);
}

function readChoices<Choice extends string>(written: Written, known: readonly Choice[]): Choice[] {
  const text = written.values
    .map(withoutMarks)
    .join(",")
    .replace(/\([^()]{0,200}\)| [—–] .*/g, "");
  const spellings = known.map((choice) => choice.replace(" ", "[ _-]").replace(/s$/, "s?"));
  const names = text.toLowerCase().match(new RegExp(`(?:${spellings.join("|")})\\b|[^\\s,;.\`]+`, "g")) ?? [];
  return names
    .filter((name) => name !== "and")
    .map((name) => {
      const choice = known.find((_, index) => new RegExp(`^${spellings[index]}$`).test(name));
      if (choice) return choice;
      const remedy = `Write any of ${known.map(toSpan).join(", ")}. For paths, write \`Editable:\`.`;
      throw fault(written, `"${name}" is nothing that a goal can ${written.label.toLowerCase()}.`, remedy);
    });
}

function readStrictCaps(written: Written): Partial<Caps> {
  const { caps, unread } = readCaps(written.values.map(withoutMarks).join(", "));
  // The long-run kit's English template has the same label, with tokens and blanks among its caps.
  const [entry] = unread.filter((text) => !/___|tokens?\b|per (?:cycle|round|iteration)/i.test(text));
  if (entry === undefined) return caps;
  const remedy = "Write caps like this: `Caps: time 2 h, 20 iterations, stall 3, memory 2 GB, timeout 10 min`.";
  throw fault(written, `The cap "${entry}" cannot be read.`, remedy);
}

function readFreeCaps({ label, values }: Written): Partial<Caps> | null {
  const text = values.map(withoutMarks).join(", ");
  const { caps } = readCaps(/^max/i.test(label) ? `${label} ${text}` : text);
  return Object.keys(caps).length > 0 || !/^limits$/i.test(label) ? caps : null;
}
