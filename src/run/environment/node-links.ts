import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { askGit, splitNul } from "../../repo/git.ts";
import { listFolder, readIfThere } from "../../repo/read.ts";

/** The links among the packages that Node finds from a folder: workspaces, and whatever `npm link` has made. */
export function linkedPackages(folder: string): string[] {
  const nearest = new Map<string, string>();
  for (let parent = folder; parent !== dirname(parent); parent = dirname(parent)) {
    const modules = join(parent, "node_modules");
    for (const name of packagesIn(modules)) if (!nearest.has(name)) nearest.set(name, join(modules, name));
  }
  return [...nearest.values()].filter((path) => existsSync(path) && lstatSync(path).isSymbolicLink());
}

function packagesIn(modules: string): string[] {
  return listFolder(modules)
    .filter((name) => !name.startsWith("."))
    .flatMap((name) => (name.startsWith("@") ? listFolder(join(modules, name)).map((one) => join(name, one)) : name));
}

/** Whether a package of another checkout holds other files than the same folder of this one. */
export async function differsHere(link: string, other: string, root: string): Promise<boolean> {
  const folder = relative(other, realpathSync(link)) || ".";
  const list = ["--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", folder];
  const listings = await Promise.all([other, root].map((cwd) => askGit(list, { cwd })));
  return listings
    .flatMap((listing) => splitNul(listing ?? ""))
    .some((path) => {
      const [theirs, ours] = [readIfThere(join(other, path)), readIfThere(join(root, path))];
      return theirs && ours ? !theirs.equals(ours) : theirs !== ours;
    });
}
