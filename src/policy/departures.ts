import { posix } from "node:path";
import { isProse } from "../protect/file-types.ts";
import type { Revision } from "./new-suppressions.ts";

/** Code that has gone from one file to another, whole or in part. */
export interface Departure {
  from: { path: string; before: string };
  to: { path: string; after: string };
}

/** The share of the smaller side that has to be alike. An experiment has the last word, so it can be low. */
const LEAST_SHARE = 0.4;

/** For each file that has lost code, the file that has gained the most of it. */
export function departuresAmong(revisions: Revision[]): Departure[] {
  const sides = revisions
    .filter(({ path }) => !isProse(path))
    .map((revision) => {
      const [before, after] = [pairsOf(revision.before), pairsOf(revision.after)];
      return {
        ...revision,
        lost: [...before].filter((one) => !after.has(one)),
        gained: [...after].filter((one) => !before.has(one)),
      };
    });
  const gainers = new Map<string, typeof sides>();
  for (const side of sides) {
    for (const pair of side.gained) if (!gainers.get(pair)?.push(side)) gainers.set(pair, [side]);
  }

  return sides.flatMap(({ path, before, lost }) => {
    const shared = new Map<(typeof sides)[number], number>();
    for (const side of lost.flatMap((pair) => gainers.get(pair) ?? [])) shared.set(side, (shared.get(side) ?? 0) + 1);
    const isNamesake = (other: string): number => Number(posix.parse(other).name === posix.parse(path).name);
    const [best] = [...shared].sort(([a, inA], [b, inB]) => inB - inA || isNamesake(b.path) - isNamesake(a.path));
    if (!best || before === null) return [];
    const [{ path: to, after, gained }, count] = best;
    const isAlike = count >= Math.max(Math.min(3, lost.length), LEAST_SHARE * Math.min(lost.length, gained.length));
    return isAlike && after !== null ? [{ from: { path, before }, to: { path: to, after } }] : [];
  });
}

/** Each word with the next one, which outlasts a formatter and the loss of type annotations. */
function pairsOf(text: string | null): Set<string> {
  const words = text?.match(/\w+/g) ?? [];
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}

/** What a file has to say differently in another folder: a relative path, the module that it imports from, its package. */
const OF_PLACE = /(["'])\.\.?\/[^"'\n]*\1|^from [\w.]+(?= import)|^package [\w.]+/g;

/** A text as it would be written in the place of another, whose lines tell how. */
export function inPlaceOf(text: string, other: string): string {
  const keyOf = (line: string): string => line.replace(OF_PLACE, "\0");
  const lines = new Map(other.split("\n").map((line) => [keyOf(line), line]));
  return text
    .split("\n")
    .map((line) => lines.get(keyOf(line)) ?? line)
    .join("\n");
}
