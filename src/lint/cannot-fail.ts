import type { Clause, Expectation } from "../expect/parse.ts";
import { parseJsonTable, valueAt } from "../json.ts";
import { type Files, readText } from "../repo/files.ts";
import { loneCallOf, parseShell } from "../shell/parse.ts";
import { allCommands, argvOf, type Pipeline, partsOf, type Span } from "../shell/syntax.ts";
import type { Route } from "../shell/types.ts";
import { alwaysSucceeds, handlesFailure } from "../shell/utilities.ts";
import { effectsOf } from "../tools/tasks/effects.ts";
import type { Flaw } from "./types.ts";

const PREPARATIONS = "cd export source . set unset rm mkdir cp touch echo sleep cat".split(" ");
const NEVER_FAIL_FLAG = " --exit-zero";

/** Why a command's failure would go unseen, if it would. */
export function blindSpot(command: string, { clauses }: Expectation, route: Route, files: Files): Flaw | null {
  const { pipelines } = parseShell(command);
  const [exit, ...others] = clauses;
  const wantsSuccess = exit?.kind === "exit" && !exit.isEchoed && String(exit.codes).startsWith("0");
  if (!wantsSuccess) return null;

  if (isConstant(command) || isStub(route, files)) {
    return { kind: "cannot-fail", cause: "constant", repair: null };
  }
  const mask = maskIn(command, pipelines);
  if (mask) {
    const isUnseen = others.every((clause) => isPrintedBy(command.slice(mask.start, mask.end), clause));
    const repair = `${command.slice(0, mask.start).trimEnd()}${command.slice(mask.end)}`;
    // In `grep … && echo FOUND || echo NONE`, the last echo is one of two answers.
    const isAnswer =
      others.length > 0 &&
      pipelines.at(-2)?.terminator === "||" &&
      pipelines.some(({ terminator }) => terminator === "&&");
    return isUnseen && !isAnswer ? { kind: "cannot-fail", cause: "masked", repair } : null;
  }
  if (others.length === 0 && effectsOf(loneCallOf(command)).includes("only-reports"))
    return { kind: "cannot-fail", cause: "reports-only", repair: null };
  return ignoredFailure(command, pipelines);
}

/** The part of a command that hides its exit code. */
function maskIn(command: string, pipelines: Pipeline[]): Span | null {
  if (allCommands(pipelines).flatMap(argvOf).includes(NEVER_FAIL_FLAG.trim())) {
    const start = command.indexOf(NEVER_FAIL_FLAG);
    if (start !== -1) return { start, end: start + NEVER_FAIL_FLAG.length };
  }
  const [before, last] = [pipelines.at(-2), pipelines.at(-1)];
  if (last?.terminator === "&") return { start: last.end, end: command.length };
  const isMasked = before && last && ["||", ";"].includes(before.terminator) && succeeds(last);
  return isMasked ? { start: before.end, end: command.length } : null;
}

function succeeds({ stages, isNegated }: Pipeline): boolean {
  return !isNegated && stages.length === 1 && alwaysSucceeds(argvOf(stages[0]));
}

function isConstant(command: string): boolean {
  const { pipelines } = parseShell(command);
  const parts = allCommands(pipelines).flatMap(partsOf);
  const isFixed = parts.every((part) => part.kind === "text" && !part.text.includes("*"));
  return pipelines.length > 0 && pipelines.every(succeeds) && isFixed;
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
function ignoredFailure(command: string, pipelines: Pipeline[]): Flaw | null {
  if (allCommands(pipelines).some((each) => each.kind !== "simple" || handlesFailure(each))) return null;
  let chain: Pipeline[] = [];
  for (const pipeline of pipelines.slice(0, -1)) {
    chain.push(pipeline);
    if (pipeline.terminator === ";" && !chain.every(prepares))
      return { kind: "ignored-failure", ignored: command.slice(chain[0]?.start, pipeline.end) };
    if (pipeline.terminator !== "&&" && pipeline.terminator !== "||") chain = [];
  }
  return null;
}

function prepares({ stages: [first] }: Pipeline): boolean {
  const [program] = argvOf(first);
  return program === undefined || PREPARATIONS.includes(program);
}
