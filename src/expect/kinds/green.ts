import type { Clause, GreenClause } from "../clauses.ts";
import type { CommandTraits } from "../command.ts";
import { ownCounts } from "../own-counts.ts";
import type { Phrase } from "../phrase.ts";
import type { Observation } from "../types.ts";
import { DOUBTS } from "./count.ts";
import type { Kind, Outcome } from "./kind.ts";

function read(phrase: Phrase, command: CommandTraits): Clause[] | null {
  const words = phrase.without("shows", "ends");
  const isWhole = words.amount?.value === 100 && words.amount.unit === "%";
  const rest = isWhole ? words.without("number") : words;
  const allPass = rest.has("passed", "succeeds") && rest.hasOnly("all", "tests", "passed", "succeeds");
  const noneFails = words.has("no") && words.has("failed") && words.hasOnly("no", "failed", "tests");
  const isGreen = noneFails || (allPass && (isWhole || rest.has("all", "tests")));
  if (!isGreen) return null;
  // The exit code of `cat results.txt` says nothing of the results.
  if (command.printsValue && !command.isChain)
    return [{ kind: "count", of: "failed", bound: { relation: "=", value: 0 }, needsSummary: false }];
  return [{ kind: "green", namesTests: words.has("tests") }];
}

function describe({ namesTests }: GreenClause): string {
  return namesTests ? "all tests pass" : "nothing fails";
}

/** With no figure asked for, a command that counts nothing is judged by its exit code. */
function judge(_clause: GreenClause, { summary, output, exitCode }: Observation): Outcome {
  if (summary.doubt) return { observed: DOUBTS[summary.doubt], holds: false };
  const { passed, failed, errors } = summary.counts;
  const failures = summary.kind ? (failed ?? 0) + (errors ?? 0) : Math.max(0, ...ownCounts(output, "failed"));
  if (failures > 0) return { observed: `${failures} failed`, holds: false, distance: failures };
  if (passed !== null) return { observed: `${passed} passed`, holds: passed > 0, distance: passed > 0 ? 0 : null };
  return { observed: `exit ${exitCode}`, holds: exitCode === 0 };
}

export const green: Kind<GreenClause> = { read, describe, judge };
