import { posix } from "node:path";
import type { CheckRun, Edit } from "../../policy/facts.ts";
import { editedTestFiles, type Selection, selectTests, suiteOf, WHOLE_SUITE } from "../../policy/selection.ts";
import { importsOf } from "../../protect/imports.ts";
import { asksToLoad } from "../../protect/references.ts";
import { roleFinder } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { isParsed, type Revision, withParsers } from "../../source/index.ts";
import { isolationOf, runnersNamed } from "../../tools/index.ts";
import type { Session } from "../session.ts";
import type { Survey } from "./survey.ts";

/** Finds out how a check's test files are tied to the edited ones, and so which of them experiments have to run. */
export async function readSelection(
  { site }: Session,
  { contract }: Survey,
  run: CheckRun,
  edits: Edit[],
  product: Revision[],
): Promise<Selection> {
  const edited = editedTestFiles(run, edits);
  if (!edited) return WHOLE_SUITE;
  const files = diskFiles(site.repository.root);
  const textOf = (path: string): string => readText(files, path) ?? "";
  const importedBy = (path: string): string[] => importsOf(path, textOf(path), files);
  const { frozen, guarded } = contract.protection;
  const protectedPaths = Object.keys({ ...frozen, ...guarded });
  const findRole = roleFinder(run.profile);
  const settings = protectedPaths.filter((path) => findRole(path).role === "setting");
  const suite = suiteOf(run);
  const runners = runnersNamed(run.profile.runners);
  const { calls } = run.first.route;

  function importersOf(paths: string[]): string[] {
    const stems = paths.map((path) => posix.parse(path).name);
    function loadsOne(path: string): boolean {
      const text = (isParsed(path) || settings.includes(path)) && !paths.includes(path) ? textOf(path) : "";
      if (!stems.some((stem) => text.includes(stem))) return false;
      return asksToLoad(text, paths, runners) || importedBy(path).some((to) => paths.includes(to));
    }
    const candidates = new Set([...suite, ...protectedPaths, ...product.map(({ path }) => path)]);
    const direct = [...candidates].filter(loadsOne);
    return direct.length > 0 ? [...direct, ...importersOf([...paths, ...direct])] : [];
  }

  function neededBy(paths: string[]): string[] {
    const named = calls.flatMap(({ args, folder }) => args.map((arg) => posix.join(folder, arg)));
    const byFrozen = edits.flatMap(({ before }) => (before ? importsOf(before.path, before.text, files) : []));
    const needed = new Set([...paths, ...[...named, ...byFrozen].filter((path) => suite.has(path))]);
    for (const path of needed) for (const other of importedBy(path)) if (suite.has(other)) needed.add(other);
    return [...needed];
  }

  const isolation = isolationOf(run.profile.runners, run.first.route, () => settings.map(textOf));
  return withParsers(() =>
    selectTests(run, edits, edited, { isolation, product, importers: importersOf(edited), neededBy }),
  );
}
