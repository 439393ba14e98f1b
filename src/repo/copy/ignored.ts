import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { askGitNow, splitNul } from "../git.ts";
import { LIST_IGNORED } from "../ignore-rules.ts";

/** What git ignores, by the absolute path. Each repository is asked once, and only when the answer is needed. */
export interface Ignored {
  /** A rule names this very file or folder, and git tracks nothing in it. */
  isNamed(path: string): boolean;
  /** It is ignored, lies in what is, or holds nothing else. What lies outside the work tree counts as ignored. */
  covers(path: string): boolean;
}

export function openIgnored(real: string): Ignored {
  const listings = new Map<string, { named: Set<string>; all: Set<string> }>();

  function listingAbove(path: string): { named: Set<string>; all: Set<string> } {
    const root = dirname(path);
    let listing = listings.get(root);
    listing ??= root === real || existsSync(join(root, ".git")) ? list(root) : listingAbove(root);
    listings.set(root, listing);
    return listing;
  }

  const isBelowRoot = (path: string): boolean => path.startsWith(join(real, "/"));
  const covers = (path: string): boolean =>
    isBelowRoot(path) ? listingAbove(path).all.has(path) || covers(dirname(path)) : path !== real;
  return { isNamed: (path) => isBelowRoot(path) && listingAbove(path).named.has(path), covers };
}

function list(root: string): { named: Set<string>; all: Set<string> } {
  const paths = splitNul(askGitNow(LIST_IGNORED, root) ?? "");
  // Git also lists a folder that merely holds nothing but ignored files, and then lists those.
  const named = paths.filter((path, index) => !(path.endsWith("/") && paths[index + 1]?.startsWith(path)));
  const absolute = (some: string[]): Set<string> => new Set(some.map((path) => join(root, path.replace(/\/$/, ""))));
  return { named: absolute(named), all: absolute(paths) };
}
