import { delimiter, dirname, join, resolve, sep } from "node:path";

/** Where the owner's work tree is, and where its copy. All paths are absolute and hold no link. */
export interface Places {
  real: string;
  copy: string;
  /** The private folder that holds the copy and what supports it. */
  slot: string;
  /** Stands for `base`, so that whatever is copied lies as far from the copy as it does from the work tree. */
  mirror: string;
  /** The root of the file system, or for a copy of a copy, that one's mirror. */
  base: string;
  /** What the owner has said that checks only read. It is linked, and not copied. */
  shared: string[];
}

export function placesOf(real: string, slot: string, base: string): Places {
  const mirror = join(slot, "fs");
  const shared = (process.env.GOALCHECK_COPY_SHARE ?? "")
    .split(delimiter)
    .flatMap((path) => (path ? resolve(real, path) : []));
  return { real, slot, mirror, base, shared, copy: counterpart(real, { mirror, base }) };
}

/** Where a real path lies once it is copied. */
export function counterpart(path: string, { mirror, base }: Pick<Places, "mirror" | "base">): string {
  return join(mirror, isWithin(base, path) ? path.slice(base.length) : path.replace(/^([a-z]):/i, "$1"));
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** The paths, and every folder on the way to them. */
export function withFoldersAbove(paths: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (let path of paths) for (; !all.has(path); path = dirname(path)) all.add(path);
  return all;
}
