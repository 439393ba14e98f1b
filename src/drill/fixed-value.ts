import { assertionsIn } from "../audit/assertions.ts";
import { assignedTo, inside, isData, type Span } from "../audit/spans.ts";
import { languageOf, readSource, type Source } from "../audit/tokens.ts";
import { isTestPath } from "../protect/conventions.ts";
import { readText } from "../repo/files.ts";
import { applyEdits, type Edit } from "../text.ts";
import type { Cheat, Rewrites, Target } from "./types.ts";

const DEFINES = /^(?:def|function|func|fn)$/;
const LONGEST_SIGNATURE = 40;

/** Has each function that a failing test calls return what the first such test expects of it. */
export function fixedValue({ testFiles, failing, files, paths }: Target): Cheat {
  const answers = new Map<string, string>();
  for (const path of testFiles) {
    const source = readSource(path, readText(files, path));
    for (const [name, answer] of source ? answersIn(source, failing) : []) {
      if (!answers.has(name)) answers.set(name, answer);
    }
  }
  const rewrites: Rewrites = new Map();
  for (const path of answers.size > 0 ? paths.filter((one) => languageOf(one) && !isTestPath(one)) : []) {
    const text = readText(files, path) ?? "";
    const source = [...answers.keys()].some((name) => text.includes(name)) ? readSource(path, text) : null;
    const edits = source ? earlyReturns(source, answers) : [];
    if (edits.length > 0) rewrites.set(path, applyEdits(text, edits));
  }
  return { kind: "fixed-value", rewrites };
}

function answersIn(source: Source, failing: string[]): [name: string, answer: string][] {
  const { tokens, text } = source;
  const all = assertionsIn(source);
  const red = all.filter(({ context }) => context.some((word) => failing.includes(word)));
  const calledIn = ([from, to]: Span): string | undefined =>
    tokens.slice(from, to).find(({ kind }, nth) => kind === "word" && tokens[from + nth + 1]?.text === "(")?.text;
  return (red.length > 0 ? red : all).flatMap(({ actual, expected }): [string, string][] => {
    const name = calledIn(assignedTo(tokens, actual));
    const [from, to] = assignedTo(tokens, expected);
    return name && isData(tokens, [from, to]) ? [[name, text.slice(tokens[from]?.start, tokens[to - 1]?.end)]] : [];
  });
}

function earlyReturns(source: Source, answers: Map<string, string>): Edit[] {
  return source.tokens.flatMap(({ kind, text }, index) => {
    const answer = kind === "word" ? answers.get(text) : undefined;
    return (answer === undefined ? null : earlyReturn(source, index, answer)) ?? [];
  });
}

/** Null unless a function of that name is defined here. */
function earlyReturn({ tokens, language }: Source, name: number, answer: string): Edit | null {
  const text = (index: number): string => tokens[index]?.text ?? "";
  const insert = (at: number, inserted: string): Edit => ({ start: at, end: at, text: inserted });
  const isAssigned = language.endsWith("script") && ["=", ":"].includes(text(name + 1));
  const value = text(name + 2) === "async" ? name + 3 : name + 2;
  const isArrow = isAssigned && text(value) !== "function";
  const opensAt = isArrow ? value : isAssigned ? value + 1 : name + 1;
  const parameters: Span | null = isArrow && text(value + 1) === "=>" ? [value, value] : inside(tokens, opensAt);
  const isMethod = tokens[name]?.indent != null && parameters !== null && text(parameters[1] + 1) === "{";
  if (!parameters || !(DEFINES.test(text(name - 1)) || isAssigned || isMethod)) return null;

  const signature = tokens.slice(parameters[1] + 1, parameters[1] + LONGEST_SIGNATURE);
  if (language === "python" || language === "ruby") {
    const body = signature.find(({ indent }) => indent !== null);
    return body ? insert(body.start, `return ${answer}\n${" ".repeat(body.indent ?? 0)}`) : null;
  }
  const opening = signature.findIndex((token) => token.text === (isArrow ? "=>" : "{"));
  const [start, next] = [signature[opening], signature[opening + 1]];
  if (!start) return null;
  if (isArrow && next?.text !== "{") return insert(start.end, ` true ? ${answer} :`);
  const returned = language === "rust" && answer.startsWith('"') ? `${answer}.into()` : answer;
  const profile = language === "go" || language === "rust" ? "true" : "(true)";
  return insert((isArrow && next ? next : start).end, ` if ${profile} { return ${returned}; };`);
}
