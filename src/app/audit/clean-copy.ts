import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildOf, isBuildOutput } from "../../audit/build-output.ts";
import type { StepResult } from "../../audit/results.ts";
import { failingTests } from "../../policy/evidence.ts";
import { isCache } from "../../repo/copy/folders.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { ignoredEntries, unignoredPaths } from "../../repo/listing.ts";
import { escapeGlob } from "../../repo/patterns.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { readCurrent } from "../tree/versions.ts";
import { aboutCheck, type Inquiry, inFreshCopy, runIn } from "./inquiry.ts";

/** Runs the checks without the files that git ignores. If they need some, it asks where those came from. */
export async function cleanCopy(inquiry: Inquiry): Promise<StepResult> {
  const clean = await inFreshCopy({ ...inquiry, ignored: "dependencies" }, async (copy) => {
    const absent = await absentFrom(inquiry, copy.root);
    const runs = await runIn(inquiry, copy, inquiry.checks, "in a clean copy");
    return { absent, red: runs?.filter(({ works }) => !works) };
  });
  const failing = clean.red?.map(({ check }) => check) ?? inquiry.checks;
  const [check] = failing;
  if (!check) return { kind: "clean-passes" };

  const passes = (ignored: Inquiry["ignored"], removed: string[]): Promise<boolean> =>
    inFreshCopy({ ...inquiry, ignored }, async (copy) => {
      for (const path of removed) copy.put(path, null);
      const runs = await runIn(inquiry, copy, failing, "with some ignored files");
      return runs?.every(({ works }) => works) ?? false;
    });
  const tests = clean.red?.flatMap(({ evidence }) => failingTests(evidence)) ?? [];
  const unsteady: StepResult = { kind: "unsteady", tests, ...aboutCheck(check) };
  if (await passes("dependencies", [])) return unsteady;

  const hidden = await handWritten(inquiry, clean.absent);
  if (await passes("all", hidden)) return { kind: "needs-ignored", paths: clean.absent, ...aboutCheck(check) };
  const needsHidden = hidden.length > 0 && (await passes("all", []));
  return needsHidden ? { kind: "hidden-source", paths: hidden, ...aboutCheck(check) } : unsteady;
}

/** The ignored files that the work tree has and a clean copy lacks. */
async function absentFrom({ session }: Inquiry, copyRoot: string): Promise<string[]> {
  const { root } = session.repository;
  const entries = (await ignoredEntries(session.repository)).filter((path) => !existsSync(join(copyRoot, path)));
  const files = diskFiles(root);
  const paths = entries.flatMap((path) => (path.endsWith("/") ? files.glob([`${escapeGlob(path)}**`]) : path));
  return [...new Set(paths)].filter((path) => !path.split("/").some(isCache));
}

/** Those that were written since the freeze, and that neither a build nor the goal accounts for. */
async function handWritten({ session, survey, checks, work }: Inquiry, paths: string[]): Promise<string[]> {
  const { root } = session.repository;
  const { lock, outputs } = survey;
  const files = diskFiles(root);
  const build = buildOf(await unignoredPaths(session.repository), (path) => readText(files, path));
  return paths.filter((path) => {
    const isNew = (lstatIfThere(join(root, path))?.ctimeMs ?? 0) > Date.parse(lock.frozenAt);
    const isAskedFor = checks.some(({ command }) => command.includes(path));
    if (!isNew || outputs.atFreeze.has(path)) return false;
    // With no source changed, a build had nothing new to make.
    if (work.length === 0) return true;
    const bytes = readCurrent(root, path);
    return !isAskedFor && bytes !== null && !isBuildOutput(path, bytes, build);
  });
}
