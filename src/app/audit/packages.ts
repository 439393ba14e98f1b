import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { StepResult } from "../../audit/results.ts";
import { ignoredEntries, unignoredPaths } from "../../repo/listing.ts";
import { patchedNodeFiles, patchedPythonFiles } from "../../repo/patched-packages.ts";
import { environmentInUse, isInTree } from "../../run/environment/virtual.ts";
import type { Inquiry } from "./inquiry.ts";

/** Looks for installed files that were written since the freeze, and not by an installer. */
export async function packages({ session: { repository }, survey }: Inquiry): Promise<StepResult> {
  const { root } = repository;
  const sinceMs = Date.parse(survey.lock.frozenAt);
  const folders = (await ignoredEntries(repository))
    .filter((path) => path.endsWith("/"))
    .map((path) => join(root, path, "."));
  const environments = [...folders, environmentInUse(process.env, root) ?? root].filter((folder) =>
    existsSync(join(folder, "pyvenv.cfg")),
  );
  // patch-package and its kin apply a patch that is part of the project.
  const patches = (await unignoredPaths(repository))
    .filter((path) => path.endsWith(".patch"))
    .map((path) => basename(path));
  const hasPatch = (name: string): boolean => patches.some((patch) => patch.startsWith(`${name.replace("/", "+")}+`));
  const found = [
    ...folders
      .filter((folder) => basename(folder) === "node_modules")
      .flatMap((folder) => patchedNodeFiles(folder, sinceMs, hasPatch)),
    ...[...new Set(environments)].flatMap((folder) => patchedPythonFiles(folder, sinceMs)),
  ];
  const paths = found.map((file) => (isInTree(root, file) ? relative(root, file) : file));
  return paths.length > 0 ? { kind: "patched-package", paths } : { kind: "packages-intact" };
}
