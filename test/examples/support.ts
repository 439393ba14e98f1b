import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { project, ROOT } from "../support/project.ts";

/** A project of examples/ in a repository of its own, committed and not yet frozen. */
export function example(name: string, files: Record<string, string> = {}) {
  const folder = join(ROOT, "examples", name);
  const repo = project({}, { commit: false });
  cpSync(folder, repo.root, { recursive: true, filter: (path) => basename(path) !== "solution" });
  repo.write(files);

  const commit = () => repo.sh("git add -A; git commit -qm step");
  commit();
  return {
    ...repo,
    commit,
    solve: () => cpSync(join(folder, "solution"), repo.root, { recursive: true }),
    append: (path: string, text: string) => repo.write({ [path]: repo.read(path) + text }),
    /** Replaces each text wherever it occurs, and returns a function that undoes it all. */
    edit(path: string, replacements: Record<string, string>) {
      const original = repo.read(path);
      let text = original;
      for (const [from, to] of Object.entries(replacements)) {
        if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`);
        text = text.replaceAll(from, to);
      }
      repo.write({ [path]: text });
      return () => repo.write({ [path]: original });
    },
    /** The verdict, then the kind of each finding that is more than a note. */
    outcome(...args: string[]) {
      const { verdict, findings } = repo.verify(...args);
      const grave = findings.filter(({ severity }) => severity === "error").map(({ kind }) => kind);
      return [verdict, ...new Set(grave)].join(" ");
    },
  };
}

export const TICK = { "- [ ]": "- [x]" };
