import { parseShell } from "../../shell/parse.ts";
import { anyOf, pattern } from "../languages/index.ts";
import type { Code } from "../markdown/blocks.ts";
import type { Line } from "../markdown/lines.ts";
import { tidy } from "../markdown/prose.ts";
import { toSpan } from "../markdown/spans.ts";
import { ARROW, isTypedCommand } from "./bare.ts";
import { likenessOf, undoTypography } from "./shell.ts";

/** One command of a block, as written. */
export interface Step {
  line: number;
  command: string;
  expectation: string;
}

const SHELL_LANGUAGE = /^(?:bash|sh|zsh|shell|console|shell-session|terminal|powershell|pwsh|cmd)$/;
const PLAIN_LANGUAGE = /^(?:|text|txt|plain|plaintext)$/;
const YAML_COMMAND = /^\s*(?:- )?(?:run|command|cmd): +(?:"(.*)"|'(.*)'|([^|>].*))$/;
const PROMPT = /^\s*[$❯] /;
const EXPECTED = pattern(`^(?:${anyOf("expected")}(?:[:：] ?| )|(?:${ARROW.source}) ?|output: ?|(?=should |must ))`);
const TOKEN = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"|(?<=\s)(?:#|→|->(?=\s))|['"]/gs;
const LONGEST_COMMAND = 200;

export function isTranscript({ lines }: Code): boolean {
  return lines.some(({ text }) => PROMPT.test(text));
}

export function readSteps(code: Code): Step[] {
  const { language, lines } = code;
  if (/^ya?ml$/.test(language)) return lines.flatMap(readYamlStep);
  const isShell = SHELL_LANGUAGE.test(language);
  if (!isShell && !PLAIN_LANGUAGE.test(language)) return [];

  const hasPrompts = isTranscript(code);
  const steps: Step[] = [];
  let previous: Step | undefined;
  for (let index = 0; index < lines.length; index++) {
    const { text = "", number = 1 } = lines[index] ?? {};
    const trimmed = text.trim();
    if (trimmed === "") {
      previous = undefined;
    } else if (/^(?:#|\/\/|→)/.test(trimmed)) {
      const comment = trimmed.replace(/^(?:#+|\/\/)\s*/, "");
      if (previous && EXPECTED.test(comment)) previous.expectation = fromComment(comment);
    } else if (hasPrompts && !PROMPT.test(text)) {
      if (previous) previous.expectation = [previous.expectation, toSpan(trimmed)].filter(Boolean).join(", ");
    } else {
      const canGoOn = likenessOf(trimmed.replace(PROMPT, "").replace(/["'].*/, "x")) !== "other" || isShell;
      const whole = takeCommand(lines.slice(index, index + (canGoOn ? LONGEST_COMMAND : 1)));
      const { command, comment } = splitComment(whole.join("\n").trim().replace(PROMPT, ""));
      const likeness = likenessOf(command);
      const isCommand = isShell || hasPrompts ? likeness !== "other" || /^\w+=/.test(command) : isPlainCommand(command);
      previous = isCommand ? { line: number, command, expectation: fromComment(comment) } : undefined;
      if (previous) steps.push(previous);
      index += whole.length - 1;
    }
  }
  return steps;
}

/** A block of output, as an expectation. */
export function toLiterals({ lines }: Code): string {
  const texts = lines.map(({ text }) => text.trim()).filter((text) => text !== "" && text !== "...");
  return texts.map(toSpan).join(", ");
}

function isPlainCommand(command: string): boolean {
  const likeness = likenessOf(command);
  if (likeness === "possible") return /\s--?[a-z]/.test(command);
  return likeness === "command" && (isTypedCommand(command) || /^\S+(?: \S+){0,2}$|\n/.test(command));
}

function readYamlStep({ text, number }: Line): Step[] {
  const [, double, single, plain] = YAML_COMMAND.exec(text.trimEnd()) ?? [];
  const command = double?.replace(/\\(["\\])/g, "$1") ?? single?.replaceAll("''", "'") ?? plain;
  return command ? [{ line: number, command, expectation: "" }] : [];
}

function fromComment(comment: string): string {
  return tidy(comment.replace(EXPECTED, ""));
}

/** The lines of the first command, which may go on through a backslash, a quote, a loop or a here-document. */
function takeCommand(lines: Line[]): string[] {
  const taken: string[] = [];
  for (const { text } of lines) {
    taken.push(text);
    const { command } = splitComment(taken.join("\n").trim().replace(PROMPT, ""));
    if (parseShell(command).state !== "unfinished" && !command.endsWith("\\")) return taken;
  }
  // A quote that is never closed was an apostrophe.
  return splitComment(taken.join("\n")).isInQuote ? taken.slice(0, 1) : taken;
}

function splitComment(text: string): { command: string; comment: string; isInQuote: boolean } {
  const lastLine = text.lastIndexOf("\n");
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "'" || token === '"') return { command: text.trim(), comment: "", isInQuote: true };
    if (index > lastLine && /^[#→-]/.test(token)) {
      const comment = text.slice(index + token.length).trim();
      return { command: undoTypography(text.slice(0, index).trim()), comment, isInQuote: false };
    }
  }
  return { command: undoTypography(text.trim()), comment: "", isInQuote: false };
}
