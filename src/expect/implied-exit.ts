import { admits } from "./bound.ts";
import type { Clause, ExitClause } from "./clauses.ts";
import { type CommandTraits, isSearch } from "./command.ts";

/** Gives the clauses exactly one exit clause, which comes first: the one that was written, or the one implied. */
export function withExit(clauses: Clause[], command: CommandTraits, hasUnread: boolean): Clause[] {
  const others = clauses.filter((clause) => clause.kind !== "exit");
  const written = clauses.flatMap((clause) => (clause.kind === "exit" ? [clause.codes] : []));
  // In "fails with exit 2", the code says more than the word.
  const stated = written.findLast((codes) => Array.isArray(codes) && codes.some(Boolean)) ?? written.at(-1);
  // Prose after a search may well say that nothing is found; the owner decides.
  const isOpen = hasUnread && clauses.length === 0;
  const acceptsNoMatch = isSearch(command) && (isOpen || others.some(isMetByNoMatch));
  const isPlainSuccess = stated === undefined || (acceptsNoMatch && String(stated) === "0");
  const codes = isPlainSuccess ? impliedCodes(others, command, acceptsNoMatch) : stated;
  const exit: ExitClause = {
    kind: "exit",
    codes: codes === "failure" && isSearch(command) ? command.noMatchCodes : codes,
    provesAbsence: command.negatesSearch || (isSearch(command) && String(codes) !== "0" && String(codes) !== "2"),
    isEchoed: command.echoesExitCode,
  };
  return [exit, ...others];
}

function impliedCodes(clauses: Clause[], command: CommandTraits, acceptsNoMatch: boolean): ExitClause["codes"] {
  if (clauses.some(allowsFailures)) return "any";
  if (!acceptsNoMatch) return [0];
  const mustNotMatch =
    command.exitsByMatch && clauses.some((clause) => clause.kind === "nothing" && isMetByNoMatch(clause));
  return mustNotMatch ? command.noMatchCodes : [0, ...command.noMatchCodes];
}

function isMetByNoMatch(clause: Clause): boolean {
  if (clause.kind === "text" || clause.kind === "pattern") return clause.mode === "lacks";
  if (clause.kind === "number")
    return ["tally", "each-tally", "lines"].includes(clause.source) && admits(clause.bound, 0);
  return clause.kind === "nothing" && clause.stream === "stdout";
}

function allowsFailures(clause: Clause): boolean {
  if (clause.kind === "baseline") return true;
  if (clause.kind !== "count" || (clause.of !== "failed" && clause.of !== "errors")) return false;
  const { bound } = clause;
  return [1, bound.value, bound.value + 1].some((count) => count > 0 && admits(bound, count));
}
