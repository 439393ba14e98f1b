import type * as Bash from "unbash";
import { forEachChild, parse } from "unbash";
import { readingMemory } from "../remembered.ts";
import {
  allCommands,
  argvOf,
  type Command,
  type Part,
  type Pipeline,
  type Redirection,
  type Script,
  type Word,
} from "./syntax.ts";

/** Each substitution is parsed anew, so nesting that no person writes would take minutes. */
const DEEPEST_SUBSTITUTION = 12;
const AWAITS_MORE = /^unterminated|^expected (?:'|command)/;
const SEMICOLON = /[ \t]*;/y;
const KINDS: Partial<Record<Bash.CommandNode["type"], Command["kind"]>> = {
  Subshell: "subshell",
  If: "if",
  Case: "case",
  While: "while",
  ArithmeticFor: "while",
  For: "for",
  Select: "for",
  Function: "function",
  TestCommand: "test",
  ArithmeticCommand: "test",
};

interface Context {
  /** The text that offsets point into. */
  source: string;
  /** How many more substitutions may nest. */
  room: number;
  /** Shared by all depths. */
  result: Pick<Script, "state">;
}

const remembered = readingMemory<Script>(2 ** 16);

/** The one place where bash is parsed. It never throws: faulty text is read as far as it goes. */
export function parseShell(text: string): Script {
  return remembered([text], () => toScript(text));
}

function toScript(text: string): Script {
  try {
    const { commands, errors: [error] = [] } = parse(text);
    const context: Context = {
      source: text,
      room: error ? 0 : DEEPEST_SUBSTITUTION,
      result: { state: "whole" },
    };
    const pipelines = commands.flatMap((statement) => toPipelines(statement, context));
    if (error) return { pipelines, state: AWAITS_MORE.test(error.message) ? "unfinished" : "invalid" };
    return { pipelines, state: context.result.state };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { ...parseShell(text.slice(0, text.length / 2)), state: "invalid" };
  }
}

/** Every command in a text, at any depth. */
export function commandsIn(text: string): Command[] {
  return allCommands(parseShell(text).pipelines);
}

/** The program and its arguments, for a text that is one plain call. Empty for any other. */
export function loneCallOf(text: string): string[] {
  const [only, ...others] = parseShell(text).pipelines;
  return only && others.length === 0 && only.stages.length === 1 && !only.isNegated ? argvOf(only.stages[0]) : [];
}

function toPipelines({ command, background }: Bash.Statement, context: Context): Pipeline[] {
  const { commands, operators } = command.type === "AndOr" ? command : { commands: [command], operators: [] };
  return commands.map((node, index) => {
    SEMICOLON.lastIndex = node.end;
    const ending = background ? "&" : SEMICOLON.test(context.source) ? ";" : "\n";
    const { commands: stages, prefixes } = node.type === "Pipeline" ? node : { commands: [node], prefixes: [] };
    return {
      start: node.pos,
      end: node.end,
      stages: stages.map((stage) => toCommand(stage, context)),
      isNegated: prefixes.filter(({ type }) => type === "Negation").length % 2 === 1,
      terminator: operators[index] ?? ending,
    };
  });
}

function toCommand(node: Bash.CommandNode, context: Context): Command {
  const inner = node.type === "Redirected" ? node.command : node;
  const nameWord = inner.type !== "Command" && "name" in inner ? inner.name : undefined;
  const command: Command = {
    start: node.pos,
    end: node.end,
    kind: inner.type === "Command" ? "simple" : (KINDS[inner.type] ?? "group"),
    name: nameWord?.value ?? "",
    assignments: [],
    words: [],
    redirections: [],
    body: [],
  };
  const gather = (child: Bash.SyntaxNode): void => {
    if (child === nameWord) return;
    if (child.type === "TestUnary") command.words.push(toWord({ value: child.operator }, context));
    if (child.type === "TestNot") command.words.push(toWord({ value: "!" }, context));
    if (child.type === "Statement") command.body.push(...toPipelines(child, context));
    else if (child.type === "Word" || child.type === "ArithmeticWord") command.words.push(toWord(child, context));
    else if (child.type === "Assignment")
      (command.words.length > 0 ? command.words : command.assignments).push(toAssignment(child, context));
    else if (child.type === "Redirect" || child.type === "HereString" || child.type === "HereDoc")
      command.redirections.push(toRedirection(child, context));
    else if (child.type === "Command" || (child.type === "Subshell" && child !== inner))
      command.body.push(...toPipelines(asStatement(child), context));
    else forEachChild(child, gather);
  };
  forEachChild(node, gather);
  return command;
}

function asStatement(command: Bash.CommandNode): Bash.Statement {
  return { type: "Statement", pos: command.pos, end: command.end, command, background: undefined };
}

function toRedirection(node: Bash.Redirection, context: Context): Redirection {
  const operator = (node.descriptor?.type === "FileDescriptor" ? node.descriptor.value : "") + node.operator;
  if (node.type !== "HereDoc") return { operator, target: toWord(node.target ?? { value: "" }, context) };
  if (!node.closing) context.result.state = "unfinished";
  return { operator: "<<", target: toWord({ value: node.body.text }, context) };
}

/** `args=(-q -x)` is read as `args="-q -x"`. */
function toAssignment({ name, append, value }: Bash.Assignment, context: Context): Word {
  const head = `${name}${append ? "+" : ""}=`;
  const items = (value.type === "Word" ? [value] : value.elements).map((item) => toWord(item, context));
  const end = value.type === "Word" ? [] : [text(" ")];
  return {
    value: head + items.map((item) => item.value).join(" "),
    parts: [text(head), ...items.flatMap(({ parts }) => [...parts, ...end])],
  };
}

function toWord({ value, parts }: Pick<Bash.Word, "value" | "parts">, context: Context): Word {
  return { value, parts: parts?.flatMap((part) => toParts(part, context, false)) ?? [text(value)] };
}

function toParts(part: Bash.WordPart, context: Context, isQuoted: boolean): Part[] {
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.flatMap((child) => toParts(child, context, true));
    case "SimpleExpansion":
      return [{ kind: "variable", name: part.text.slice(1), modifier: "", fallback: null, isQuoted }];
    case "ParameterExpansion":
      return [toVariable(part, context, isQuoted)];
    case "CommandExpansion":
    case "ProcessSubstitution":
      return [toSubstitution(part, context)];
    case "ArithmeticExpansion":
      return [text(part.text), ...substitutionsIn(part, context)];
    default:
      return [text("value" in part ? part.value : part.text)];
  }
}

function toVariable(part: Bash.ParameterExpansionPart, context: Context, isQuoted: boolean): Part {
  const { parameter: name, prefix = "", index, operation } = part;
  const subscript = index && index.text !== "0" ? `[${index.text}]` : "";
  const variable = { kind: "variable", name, modifier: prefix + subscript, fallback: null, isQuoted } as const;
  if (!operation || (operation.type === "Default" && operation.operator.endsWith("?"))) return variable;
  if (operation.type !== "Default" || operation.operator.endsWith("+") || context.room === 0)
    return { ...variable, modifier: variable.modifier + context.source.slice(operation.pos, operation.end) };
  return { ...variable, fallback: toWord(operation.operand, { ...context, room: context.room - 1 }).parts };
}

function toSubstitution(part: Pick<Bash.CommandExpansionPart, "text" | "script">, context: Context): Part {
  const script = context.room > 0 ? part.script : undefined;
  const isBackticked = part.text.startsWith("`");
  // Bash reads what stands between backticks only when it gets there.
  if (script?.errors && !isBackticked) context.result.state = "invalid";
  const inner = { ...context, source: script?.source ?? context.source, room: context.room - 1 };
  const body = script?.commands.flatMap((statement) => toPipelines(statement, inner)) ?? [];
  return { kind: "substitution", body, isBackticked };
}

function substitutionsIn(node: Bash.SyntaxNode, context: Context): Part[] {
  if (node.type === "CommandExpansion" || node.type === "ArithmeticCommandExpansion")
    return [toSubstitution(node, context)];
  const found: Part[] = [];
  if (context.room > 0) forEachChild(node, (child) => found.push(...substitutionsIn(child, context)));
  return found;
}

function text(value: string): Part {
  return { kind: "text", text: value };
}
