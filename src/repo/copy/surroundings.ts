import { dirname, join } from "node:path";
import { removeTree } from "../scratch.ts";
import { listEntries, realPathOf, setLink } from "./entries.ts";
import { counterpart, isWithin, type Places } from "./places.ts";

/** A distant folder with more entries than this is a dump, such as /tmp, and no part of a workspace. */
const MOST_NEIGHBOURS = 500;

/** Fills the folders above the copied trees with links to what really lies there, so that `../shared` is found. */
export function linkSurroundings(trees: string[], places: Places): void {
  const above = new Set<string>();
  for (const tree of trees) {
    for (let path = tree; path !== places.base && path !== dirname(path); path = dirname(path))
      above.add(dirname(path));
  }
  const own = new Set([...trees, ...above].map((path) => counterpart(path, places)));
  const parents = new Set(trees.map((tree) => dirname(tree)));
  const folders = new Map([...above].toReversed().map((folder) => [counterpart(folder, places), folder]));

  for (const [to, from] of folders) {
    const entries = listEntries(from).filter(({ name }) => name !== ".git" && !name.includes("\uFFFD"));
    const neighbours = entries.length <= MOST_NEIGHBOURS || parents.has(from) ? entries : [];
    const names = new Set(neighbours.map(({ name }) => name));
    for (const { name } of listEntries(to))
      if (!names.has(name) && !own.has(join(to, name))) removeTree(join(to, name));
    for (const entry of neighbours) {
      const [path, link] = [join(from, entry.name), join(to, entry.name)];
      if (own.has(link)) continue;
      const destination = (entry.isSymbolicLink() && realPathOf(path)) || path;
      const isCopied = above.has(destination) || trees.some((tree) => isWithin(tree, destination));
      setLink(isCopied ? counterpart(destination, places) : path, link);
    }
  }
}
