import type { Output } from "../../run/types.ts";
import type { Clause, ExitClause } from "../clauses.ts";
import { type CommandTraits, isSearch } from "../command.ts";
import type { Phrase } from "../phrase.ts";
import { firstMatch, lastLine, lineAround, quoted } from "../scan.ts";
import type { Observation } from "../types.ts";
import type { Kind, Outcome } from "./kind.ts";

const COULD_NOT_RUN = [126, 127];
const HIGHEST_CODE = 255;
const TRAILING_CODE = /(\d{1,3})$/;
/** How a search, or a stage that feeds it, complains. A negation or a later stage can hide its exit code. */
const COMPLAINT =
  /^(?:[efz]?grep|rg|find|cat|xargs): (?!warning)|^fatal: |^Traceback |No such file or directory|command not found|Permission denied|regex parse error/gm;

function exitWith(codes: ExitClause["codes"]): ExitClause {
  return { kind: "exit", codes, provesAbsence: false, isEchoed: false };
}

function read(phrase: Phrase, command: CommandTraits): Clause[] | null {
  const codes = readCodes(phrase, command) ?? readWords(phrase, command);
  return codes && [exitWith(codes)];
}

function readCodes(phrase: Phrase, command: CommandTraits): ExitClause["codes"] | null {
  const { amounts, amount } = phrase;
  const answersByCode = command.isSilent || (command.isTool && !command.tallies && !isSearch(command));
  const isBareCode = command.echoesExitCode || (answersByCode && (command.isSilent || amount?.value === 0));
  if (!phrase.has("exit", "non-zero") && !(isBareCode && phrase.hasOnly("number", "shows"))) return null;
  if (!phrase.hasOnly("exit", "number", "non-zero", "not", "no", "or", "shows", "ends", "failed")) return null;
  if (phrase.has("non-zero")) return amounts.length === 0 && !phrase.has("not", "no") ? "failure" : null;
  if (amounts.length === 0) return phrase.terms.at(-1)?.role === "no" ? (phrase.has("not") ? "failure" : [0]) : null;
  if (amount?.value === 0 && (phrase.has("not") || amount.relation === "!=" || amount.relation === ">"))
    return "failure";
  const areCodes = amounts.every(({ relation, value, unit }) => (relation ?? "=") === "=" && !unit && isCode(value));
  return areCodes && !phrase.has("not", "no") ? amounts.map(({ value }) => value) : null;
}

function isCode(value: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= HIGHEST_CODE;
}

function readWords(phrase: Phrase, command: CommandTraits): ExitClause["codes"] | null {
  const words = phrase.without("shows");
  if (words.terms.length === 0) return null;
  if (words.hasOnly("succeeds", "passed", "ends", "clean", "exit", "exists")) return [0];
  if (isSearch(command) && words.hasOnly("matches")) return [0];
  if (!words.has("failed", "errors") || !words.hasOnly("failed", "errors", "ends", "exit", "tests", "not")) return null;
  if (words.has("not")) return [0];
  // "Prints an error" says nothing of the exit code.
  return phrase.has("failed", "exit") ? "failure" : null;
}

function describe({ codes, isEchoed }: ExitClause): string {
  if (codes === "any") return "runs to its end";
  const words = codes === "failure" ? "a non-zero exit" : `exit ${codes.join(" or ")}`;
  return isEchoed ? `${words}, as echoed` : words;
}

function judge(clause: ExitClause, { exitCode, output }: Observation): Outcome {
  const code = clause.isEchoed ? echoedCode(output) : exitCode;
  if (code === null) return { observed: "no exit code printed", holds: false };
  if (!accepts(clause.codes, code)) return { observed: `exit ${code}`, holds: false };
  const complaint = clause.provesAbsence ? firstMatch(output, ["stderr"], COMPLAINT) : null;
  if (complaint) return { observed: `a broken search: ${quoted(lineAround(complaint))}`, holds: false };
  return { observed: `exit ${code}`, holds: true };
}

function echoedCode(output: Output): number | null {
  const digits = TRAILING_CODE.exec(lastLine(output))?.[1];
  return digits ? Number(digits) : null;
}

function accepts(codes: ExitClause["codes"], code: number): boolean {
  if (Array.isArray(codes)) return codes.includes(code);
  return !COULD_NOT_RUN.includes(code) && (codes === "any" || code !== 0);
}

export const exit: Kind<ExitClause> = { read, describe, judge };
