import type { Clause, NothingClause } from "../clauses.ts";
import { type CommandTraits, isSearch } from "../command.ts";
import type { Phrase } from "../phrase.ts";
import { firstMatch, lineAround, quoted } from "../scan.ts";
import type { Observation } from "../types.ts";
import type { Kind, Outcome } from "./kind.ts";

const VISIBLE = /\S/g;
const BY_ITS_VERDICT = /\bgit +status(?!.* -)|--(?:exit-code|quiet)\b/;

function read(phrase: Phrase, command: CommandTraits): Clause[] | null {
  if (!meansNothing(phrase, command)) return null;
  if (!command.tallies) return [{ kind: "nothing" }];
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
  if (rest.hasOnly("shows")) return lists || (rest.has("shows") && !isZero);
  if (rest.hasOnly("shows", "matches", "changes"))
    return lists || !(command.isTool || BY_ITS_VERDICT.test(command.text));
  // Whatever a search is said to find none of, it is what the search looks for.
  const isSearchOfFiles = isSearch(command) && !command.isTool;
  return (
    isSearchOfFiles &&
    phrase.terms[0]?.role !== "word" &&
    rest.terms.length <= 2 &&
    rest.hasOnly("shows", "matches", "word", "errors", "warnings")
  );
}

function judge(_clause: NothingClause, { output }: Observation): Outcome {
  const match = firstMatch(output, ["stdout"], VISIBLE);
  return { observed: match ? quoted(lineAround(match)) : "no output", holds: !match };
}

export const nothing: Kind<NothingClause> = { read, describe: () => "no output", judge };
