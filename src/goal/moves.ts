import { posix } from "node:path";
import type { Files } from "../repo/files.ts";
import { escapeGlob, isWithin } from "../repo/patterns.ts";
import { SPEC_FORMATS } from "./dialects/index.ts";

/** A file or folder, as it was named at the freeze and as it is named now. */
interface Move {
  from: string;
  to: string;
}

/** Where its tool has moved or archived a goal that is gone from its place. */
export function findMove(goal: string, files: Files): Move | null {
  if (files.kind(goal) === "file") return null;
  const known = SPEC_FORMATS.map((format) => format.moves?.(goal)).find(Boolean);
  const latest = known && files.glob(known.to).at(-1);
  return known && latest ? { from: known.from, to: known.from === goal ? latest : posix.dirname(latest) } : null;
}

export function movedPath(path: string, { from, to }: Move): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}

/** The project as if the goal had stayed in its place. */
export function withMoveUndone(files: Files, goal: string): Files {
  const move = findMove(goal, files);
  if (!move) return files;
  const [back, globs] = [
    { from: move.to, to: move.from },
    { from: escapeGlob(move.from), to: escapeGlob(move.to) },
  ];
  return {
    read: (path) => files.read(movedPath(path, move)),
    kind: (path) => files.kind(movedPath(path, move)),
    glob: (patterns) => files.glob(patterns.map((one) => movedPath(one, globs))).map((path) => movedPath(path, back)),
  };
}
