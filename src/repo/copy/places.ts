import { isAbsolute, relative, sep } from "node:path";
import { anyOf } from "../../run/pattern.ts";

const BEFORE_PATH = String.raw`^|[\s"'=:;,!(]|-[IL]|file://`;
const NAME_CHARACTER = String.raw`[\w.@+~-]`;

/** Where the owner's work tree is, and where its copy. */
export interface Places {
  real: string;
  copy: string;
  /** The private folder that holds the copy and what supports it. */
  scratch: string;
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Rewrites each mention of a folder, or of a path in it, to its counterpart. `/repo-old` is no mention of `/repo`. */
export function repoint(text: string, moves: ReadonlyMap<string, string>): string {
  const mention = new RegExp(`(?<=${BEFORE_PATH})${anyOf([...moves.keys()])}(?!${NAME_CHARACTER})`, "g");
  return text.replace(mention, (folder) => moves.get(folder) ?? folder);
}

/** The scratch folder stays where it is, even if TMPDIR has put it inside the work tree. */
export function movesOf({ real, copy, scratch }: Places): Map<string, string> {
  return new Map([
    [real, copy],
    [scratch, scratch],
  ]);
}
