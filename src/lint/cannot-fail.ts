import { withoutQuoted } from "../expect/command.ts";
import type { Clause, Expectation } from "../expect/parse.ts";
import { type Files, readText } from "../repo/files.ts";
import { parseJsonTable, valueAt } from "../shell/json.ts";
import type { Route } from "../shell/types.ts";
import type { Flaw } from "./types.ts";

const ALWAYS_SUCCEEDS = "(?:true|:|exit 0|(?:echo|printf)(?: [^;&|\\n]{0,400})?)";
const CONSTANT = new RegExp(`^${ALWAYS_SUCCEEDS}(?: ?(?:&&|;) ?${ALWAYS_SUCCEEDS}){0,9}$`);
const MASK = new RegExp(String.raw`(?:\|\||;) {0,9}${ALWAYS_SUCCEEDS}$|(?<![&>])&$| --exit-zero\b`);
const REPORTS_ONLY = /^(?:git (?:status|diff|log)|find \.|ls$|pwd$|date$)(?!.*(?:--exit-code|--quiet|--check|[|&;]))/;
const STOPS_AT_FAILURE = /\bset -[a-z]{0,5}e|\$\?|\b(?:then|do|case)\b|[{(]/;
const PREPARATION = /^(?:cd|export|source|\.|set|unset|rm|mkdir|cp|touch|echo|sleep|cat|\w+=\S*)(?: |$)/;
const EXPANSION = /[$`*]/;

/** Why a command's failure would go unseen, if it would. */
export function blindSpot(command: string, { clauses }: Expectation, route: Route, files: Files): Flaw | null {
  const bare = withoutQuoted(command).trimEnd();
  const [exit, ...others] = clauses;
  const wantsSuccess = exit?.kind === "exit" && !exit.isEchoed && String(exit.codes).startsWith("0");
  if (!wantsSuccess) return null;

  if (isConstant(command) || isStub(route, files)) {
    return { kind: "cannot-fail", cause: "constant", repair: null };
  }
  const mask = MASK.exec(bare);
  if (mask) {
    const end = mask.index + mask[0].length;
    const isUnseen = others.every((clause) => isPrintedBy(command.slice(mask.index, end), clause));
    const repair = `${command.slice(0, mask.index).trimEnd()}${command.slice(end)}`;
    // In `grep … && echo FOUND || echo NONE`, the last echo is one of two answers.
    const isAnswer = others.length > 0 && mask[0].startsWith("||") && bare.includes("&&");
    return isUnseen && !isAnswer ? { kind: "cannot-fail", cause: "masked", repair } : null;
  }
  if (others.length === 0 && REPORTS_ONLY.test(bare))
    return { kind: "cannot-fail", cause: "reports-only", repair: null };
  return ignoredFailure(command, bare);
}

function isConstant(command: string): boolean {
  return CONSTANT.test(withoutQuoted(command).trim()) && !EXPANSION.test(command);
}

/** Package scripts such as `"test": "echo ok"`. */
function isStub({ calls, steps }: Route, files: Files): boolean {
  const bodies = steps.map(({ file, name }) => valueAt(parseJsonTable(readText(files, file) ?? ""), ["scripts", name]));
  const written = bodies.filter((body) => typeof body === "string");
  return calls.length === 0 && written.length > 0 && written.every(isConstant);
}

function isPrintedBy(fallback: string, clause: Clause): boolean {
  return clause.kind === "text" && clause.mode === "contains" && clause.texts.some((text) => fallback.includes(text));
}

/** Of `a; b`, only `b` sets the exit code. */
function ignoredFailure(command: string, bare: string): Flaw | null {
  if (STOPS_AT_FAILURE.test(bare)) return null;
  let start = 0;
  for (const part of bare.replace(/;$/, "").split(";").slice(0, -1)) {
    const ignored = command.slice(start, start + part.length).trim();
    if (ignored && !part.split("&&").every((step) => PREPARATION.test(step.trim())))
      return { kind: "ignored-failure", ignored };
    start += part.length + 1;
  }
  return null;
}
