/** The ways of printing a complaint that many linters share. A tool's own are in its file. */

import type { Problem } from "../results.ts";

/** Reads the complaints that start at one line, with their paths as printed. */
export type Shape = (lines: string[], at: number) => Problem[];

const FILE = String.raw`[^\s:|│][^:|│]{0,300}\.\w{1,10}`;

const LOCATED = new RegExp(String.raw`^(?:vet: )?(${FILE})(?::cell \d+)?:\d+(:\d+)?(?::\d+:\d+)?:? (.+)`);
const INDENTED = new RegExp(String.raw`^ {2}(${FILE}):\d+:\d+ - (.+)`);
const ARROW = /^ *--> (.{1,300}?)(?::cell \d+)?:\d+:\d+$/;
const HEADING = new RegExp(`^(${FILE}):?$`);
const UNDER_HEADING = /^ +(?:cell \d+:)?\d+:\d+ +(.+)/;
const GITHUB = /^::(?:error|warning) (.*?)::(.*?)(?:%0A|$)/;
const AZURE = /^##vso\[task\.logissue (.*?)\](.*)/;

const ADVICE = /^(?:note|help|hint|info|information)\b/i;
const SEVERITY = /^(?:fatal )?(?:error|warning)(?:\[(\w+)\])?(?::| ) */i;
const LEADING_RULE = /^(?:\[([A-Z]+\d+)\]|([A-Z]{1,5}\d{3,5}):?|([a-z]+(?:-[a-z]+)+):) /;
const TRAILING_RULE = /(?: \[([\w@/.=+-]+)\]| {2}([\w@/-]+))$/;
const FIXABLE = /^\[\*\] /;

/** Splits what follows the place into the rule and the message. Advice is no complaint. */
export function complaint(file: string, text: string): Problem[] {
  if (ADVICE.test(text)) return [];
  const severity = SEVERITY.exec(text);
  const rest = text.slice(severity?.[0].length).trimEnd();
  const named = LEADING_RULE.exec(rest) ?? TRAILING_RULE.exec(rest);
  const message = (named ? rest.replace(named[0], "") : rest).replace(FIXABLE, "").trim();
  return [{ file, rule: named?.slice(1).find(Boolean) ?? severity?.[1] ?? "", message }];
}

/** A shape of one line, whose pattern captures the file and what is said of it. */
export function inOneLine(pattern: RegExp, otherwise = ""): Shape {
  return (lines, at) => {
    const [, file, text = otherwise] = pattern.exec(lines[at] ?? "") ?? [];
    return file === undefined ? [] : complaint(file, text);
  };
}

/** The lines after one, for as long as they belong to it. */
export function linesAfter(lines: string[], at: number, belongs: (line: string) => boolean): string[] {
  let end = at + 1;
  while (end < lines.length && belongs(lines[end] ?? "")) end++;
  return lines.slice(at + 1, end);
}

/** `a.py:3:1: F401 unused`. A test's traceback looks the same, but has neither a column nor a rule. */
function located(isAmongTests: boolean): Shape {
  return (lines, at) => {
    const [, file, column, text = ""] = LOCATED.exec(lines[at] ?? "") ?? [];
    const isSure = !isAmongTests || column || SEVERITY.test(text) || LEADING_RULE.test(text);
    return file !== undefined && isSure ? complaint(file, text) : [];
  };
}

/** The complaint, and under it ` --> a.rs:3:1`. */
export const aboveArrow: Shape = (lines, at) => {
  const file = ARROW.exec(lines[at + 1] ?? "")?.[1];
  return file === undefined ? [] : complaint(file, lines[at] ?? "");
};

/** The file, and under it a line such as `  3:1  error  unused` for each complaint. */
const underHeading: Shape = (lines, at) => {
  const file = HEADING.exec(lines[at] ?? "")?.[1];
  if (file === undefined) return [];
  return linesAfter(lines, at, (line) => line.startsWith(" ")).flatMap((line) => {
    const text = UNDER_HEADING.exec(line)?.[1];
    return text === undefined ? [] : complaint(file, text);
  });
};

/** The annotations of GitHub Actions and Azure Pipelines. */
const annotation: Shape = (lines, at) => {
  const [, fields = "", text = ""] = GITHUB.exec(lines[at] ?? "") ?? AZURE.exec(lines[at] ?? "") ?? [];
  const field = (names: string): string | undefined => new RegExp(`(?:^|[,;])(?:${names})=([^,;]*)`).exec(fields)?.[1];
  const file = fields ? field("file|sourcepath") : undefined;
  if (file === undefined) return [];
  const found = complaint(file, LOCATED.exec(text)?.[3] ?? text);
  return found.map((problem) => ({ ...problem, rule: problem.rule || (field("code|title") ?? "") }));
};

export function commonShapes(isAmongTests: boolean): Shape[] {
  return [annotation, aboveArrow, located(isAmongTests), inOneLine(INDENTED), underHeading];
}
