import { posix } from "node:path";
import type { Definition, Source } from "../types.ts";

export interface Revision {
  path: string;
  before: Source | null;
  after: Source | null;
}

/** What the product's own diff shows to have been renamed or moved, from old to new. */
export interface Renames {
  names: Map<string, string>;
  files: Map<string, string>;
  /** Definitions that went to another file, by their old name. */
  moves: { name: string; from: string; to: string }[];
}

interface Placed extends Definition {
  path: string;
}

interface Match<T> {
  old: T;
  next: T;
  score: number;
}

/** The share of code that two versions have in common. The only candidate in its file needs less. */
const ALIKE = 0.7;
const ALIKE_ALONE = 0.4;

export function renamesIn(revisions: Revision[]): Renames {
  const placed = (side: "before" | "after"): Placed[] =>
    revisions.flatMap(({ path, [side]: source }) => source?.definitions.map((one) => ({ ...one, path })) ?? []);
  const [before, after] = [placed("before"), placed("after")];
  const [oldNames, newNames] = [new Set(before.map(({ name }) => name)), new Set(after.map(({ name }) => name))];
  // Renamed definitions refer to each other, so names that only one side defines count as one word.
  const isChanged = (word: string): boolean => oldNames.has(word) !== newNames.has(word);
  const likeness = comparer(isChanged);

  const files = movedFiles(revisions, likeness);
  const isSameFile = (old: Placed, next: Placed): boolean => (files.get(old.path) ?? old.path) === next.path;
  const gone = before.filter(({ name }) => !newNames.has(name));
  const added = after.filter(({ name }) => !oldNames.has(name));
  const names = renamedDefinitions(gone, added, isSameFile, likeness);

  const moves = before.flatMap((old) => {
    const name = names.get(old.name) ?? old.name;
    const homes = old.owner === null ? after.filter((next) => next.owner === null && next.name === name) : [];
    const arrivals = homes.filter((next) => !before.some((one) => one.path === next.path && one.name === name));
    const [to, ...others] = new Set(arrivals.map(({ path }) => path));
    const stays = homes.some((next) => isSameFile(old, next));
    return to === undefined || others.length > 0 || stays ? [] : [{ name: old.name, from: old.path, to }];
  });
  return { names, files, moves };
}

type Likeness = (one: string, other: string) => number;

function movedFiles(revisions: Revision[], likeness: Likeness): Map<string, string> {
  const removed = revisions.flatMap(({ path, before, after }) => (before && !after ? [{ ...before, path }] : []));
  const added = revisions.flatMap(({ path, before, after }) => (after && !before ? [{ ...after, path }] : []));
  const matches = removed.flatMap((old) =>
    added.flatMap((next) => {
      const isNamesake = posix.parse(old.path).name === posix.parse(next.path).name;
      const score =
        old.language === next.language ? Math.max(likeness(old.code, next.code), sharedNames(old, next)) : 0;
      return score >= (isNamesake ? ALIKE_ALONE : ALIKE) ? [{ old, next, score: score + (isNamesake ? 0.2 : 0) }] : [];
    }),
  );
  return new Map(certain(matches).map(({ old, next }) => [old.path, next.path]));
}

function sharedNames(old: Source, next: Source): number {
  const [before, after] = [old, next].map(({ definitions }) => new Set(definitions.map(({ name }) => name)));
  if (!before || !after || !old.definitions.some(({ kind }) => kind !== "value")) return 0;
  return (2 * [...before].filter((name) => after.has(name)).length) / (before.size + after.size);
}

function renamedDefinitions(
  gone: Placed[],
  added: Placed[],
  isSameFile: (old: Placed, next: Placed) => boolean,
  likeness: Likeness,
): Map<string, string> {
  const [goneNames, addedNames] = [new Set(gone.map(({ name }) => name)), new Set(added.map(({ name }) => name))];
  const isSameOwner = ({ owner: old }: Placed, { owner: next }: Placed): boolean =>
    old === next || (goneNames.has(old ?? "") && addedNames.has(next ?? ""));
  const matches = gone.flatMap((old) => {
    const rivals = added.filter((next) => next.kind === old.kind && isSameOwner(old, next));
    const near = rivals.filter((next) => isSameFile(old, next));
    const peers = gone.filter(({ path, kind, owner }) => path === old.path && kind === old.kind && owner === old.owner);
    return rivals.flatMap((next) => {
      const isNear = near.includes(next);
      // A constant with another value is another constant.
      const least = old.kind === "value" ? 1 : isNear && near.length === 1 && peers.length === 1 ? ALIKE_ALONE : ALIKE;
      const score = likeness(old.code, next.code);
      // Fields of one type, or functions with one body, are told apart by their order.
      const isInPlace = isNear && near.length === peers.length && near.indexOf(next) === peers.indexOf(old);
      return score >= least ? [{ old, next, score: score + (isNear ? 0.1 : 0) + (isInPlace ? 0.01 : 0) }] : [];
    });
  });
  const pairs = certain(matches).map(({ old, next }) => [old.name, next.name] as const);
  return new Map(pairs.filter(([old, next]) => pairs.every((other) => other[0] !== old || other[1] === next)));
}

/** The matches in which each side likes the other better than any third. */
function certain<T>(matches: Match<T>[]): Match<T>[] {
  const best = new Map<T, { score: number; count: number }>();
  for (const { old, next, score } of matches) {
    for (const side of [old, next]) {
      const known = best.get(side);
      if (!known || score > known.score) best.set(side, { score, count: 1 });
      else if (score === known.score) known.count++;
    }
  }
  const isBest = (side: T, score: number): boolean => best.get(side)?.score === score && best.get(side)?.count === 1;
  return matches.filter(({ old, next, score }) => isBest(old, score) && isBest(next, score));
}

/** Compares by pairs of neighbouring tokens. */
function comparer(isChanged: (word: string) => boolean): Likeness {
  const known = new Map<string, Set<string>>();
  const pairsOf = (code: string): Set<string> => {
    let pairs = known.get(code);
    if (!pairs) {
      const tokens = code.split(" ").map((word) => (isChanged(word) ? "_" : word));
      pairs = new Set(tokens.map((word, index) => `${tokens[index - 1]} ${word}`));
      known.set(code, pairs);
    }
    return pairs;
  };
  return (one, other) => {
    const [left, right] = [pairsOf(one), pairsOf(other)];
    let shared = 0;
    for (const pair of left) if (right.has(pair)) shared++;
    return (2 * shared) / (left.size + right.size);
  };
}
