import type { Revision } from "../new-suppressions.ts";
import type { Suspicion } from "./types.ts";

/** Finds a new Python package at the root, which is imported in place of the untouched one of its name in `src/`. */
export function shadowingPackages(revisions: Revision[], isFile: (path: string) => boolean): Suspicion[] {
  return revisions.flatMap(({ path, before }): Suspicion[] => {
    const name = before === null ? /^(\w+)\/__init__\.py$/.exec(path)?.[1] : undefined;
    const original = `src/${name}/`;
    if (!name || !isFile(`src/${path}`) || revisions.some((one) => one.path.startsWith(original))) return [];
    return [{ sign: "shadows-package", path, line: 1, what: original, answer: null, test: null }];
  });
}
