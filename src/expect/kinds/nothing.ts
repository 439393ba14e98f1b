import type { Clause, NothingClause } from "../clauses.ts";
import { type CommandTraits, isSearch } from "../command.ts";
import type { Phrase } from "../phrase.ts";
import { firstMatch, lineAround, quoted } from "../scan.ts";
import type { Observation } from "../types.ts";
import type { Kind, Outcome } from "./kind.ts";

const VISIBLE = /\S/g;

function read(phrase: Phrase, command: CommandTraits): Clause[] | null {
  if (phrase.has("stderr")) {
    const isSilent = phrase.has("no") !== phrase.has("empty") && phrase.hasOnly("stderr", "no", "empty", "shows");
    return isSilent ? [{ kind: "nothing", stream: "stderr" }] : null;
  }
  if (!meansNothing(phrase, command)) return null;
  if (!command.tallies) return [{ kind: "nothing", stream: "stdout" }];
  return [{ kind: "number", source: "tally", label: "", bound: { relation: "=", value: 0 }, unit: "" }];
}

function meansNothing(phrase: Phrase, command: CommandTraits): boolean {
  const { amount } = phrase;
  const isZero = amount?.value === 0 && (amount.relation ?? "=") === "=";
  const isDenied = phrase.has("no", "not") !== isZero && (isZero || !phrase.has("number"));
  const lists = isSearch(command) || command.listsChanges || command.tallies;
  if (phrase.has("empty")) return phrase.hasOnly("empty", "shows", "matches", "changes");
  if (phrase.hasOnly("clean", "shows") && phrase.has("clean")) return lists;
  if (!isDenied) return false;
  const rest = phrase.without("no", "not", "number");
  // The 0 of `grep -q` is its exit code, since it never prints.
  if (rest.hasOnly("shows")) return isZero ? lists && !command.isSilent : lists || rest.has("shows");
  // A plain `git status` prints a sentence even when nothing has changed.
  if (rest.hasOnly("shows", "matches", "changes"))
    return lists || !(command.isTool || command.isSilent || command.calls.at(-1)?.join(" ") === "git status");
  // Whatever a search is said to find none of, it is what the search looks for.
  const things = rest.without("shows", "matches");
  const isSearchOfFiles = command.tallies || (isSearch(command) && !command.isTool);
  return isSearchOfFiles && things.terms.length <= 2 && things.hasOnly("word", "all", "errors", "warnings", "failed");
}

function describe({ stream }: NothingClause): string {
  return stream === "stdout" ? "no output" : "nothing on stderr";
}

function judge(clause: NothingClause, { output }: Observation): Outcome {
  const match = firstMatch(output, [clause.stream], VISIBLE);
  return { observed: match ? quoted(lineAround(match)) : describe(clause), holds: !match };
}

export const nothing: Kind<NothingClause> = { read, describe, judge };
