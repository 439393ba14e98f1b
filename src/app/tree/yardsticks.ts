import { type Check, checksOf, profileOf } from "../../lock/lock.ts";
import type { Revision } from "../../policy/new-suppressions.ts";
import { startOf } from "../../policy/suspicions/tests.ts";
import type { Suspicion } from "../../policy/suspicions/types.ts";
import { movedYardsticks, type TurnedCheck } from "../../policy/suspicions/yardstick.ts";
import { isTestPath } from "../../protect/conventions.ts";
import { isSource } from "../../protect/file-types.ts";
import { importsOf } from "../../protect/imports.ts";
import { type Files, readText } from "../../repo/files.ts";
import { isWithin } from "../../repo/patterns.ts";
import { isParsed, loadParsers, readSource, withParsers } from "../../source/index.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import type { Survey } from "./survey.ts";

const MOST_SCRIPTS = 50;
const PATH = /[\w./-]+\.\w+|\b(?:src|lib|app|dist|build)\b/g;

/** Where the work has changed data and no code, asks whether that data is what a red check measures with. */
export async function doubtData(
  survey: Survey,
  files: Files,
  revisions: Revision[],
  prose: string,
): Promise<Suspicion[]> {
  const { lock, contract, rules } = survey;
  const data = revisions.filter(({ path }) => !isSource(path));
  if (data.length === 0 || !(await keepCode(revisions.filter(({ path }) => isSource(path))))) return [];
  // The owner has handed these to the worker.
  const edits = data.filter(({ path }) => !rules.isEditable(path) && !contract.terms.only.flat().includes(path));
  const red = checksOf(contract.terms).filter(({ key }) => lock.baselines[key]?.passed === false);
  const checks = await withParsers(() => red.map((check) => readCheck(survey, files, check, edits)));
  return checks.flatMap((check) => movedYardsticks(check, edits, prose));
}

/** Whether sources have changed in their comments and layout at most. */
async function keepCode(sources: Revision[]): Promise<boolean> {
  await loadParsers(sources.map(({ path }) => path));
  return sources.every(({ path, before, after }) => {
    if (before === null || after === null || !isParsed(path)) return false;
    return readSource(path, before)?.code === readSource(path, after)?.code;
  });
}

function readCheck({ lock, contract, rules }: Survey, files: Files, check: Check, edits: Revision[]): TurnedCheck {
  const { command, folder, key } = check;
  const route = traceRoute(command, folder, files);
  const profile = profileOf({ contract }, check);
  const { redFiles } = startOf([lock.baselines[key] ?? []].flat(), (path) => files.kind(path) === "file");
  const tests =
    profile.kind === "tests" ? (redFiles ?? Object.keys(contract.protection.guarded).filter(isTestPath)) : [];
  const scripts = [...route.scripts, ...profile.files, ...tests]
    .filter(rules.isListed)
    .slice(0, MOST_SCRIPTS)
    .map((path) => ({ path, text: readText(files, path) ?? "" }));
  const texts = [...route.calls.map(({ args }) => args.join(" ")), ...scripts.map(({ text }) => text)];

  const isCode = (path: string): boolean =>
    files.kind(path) === "folder"
      ? !edits.some((edit) => isWithin(edit.path, path))
      : isSource(path) && files.kind(path) === "file";
  const named = [
    ...scripts.flatMap(({ path, text }) => importsOf(path, text, files)),
    ...texts.flatMap((text) => text.match(PATH) ?? []).filter(isCode),
  ];
  return {
    command,
    scripts: texts,
    isTestRun: profile.kind === "tests",
    hasOtherSubject: named.some((path) => !rules.isListed(path)),
  };
}
