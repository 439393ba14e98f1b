import type { Change } from "../../lock/changes.ts";
import { approvedRulings, checksOf, profileOf } from "../../lock/lock.ts";
import type { Finding } from "../../policy/findings.ts";
import type { Revision } from "../../policy/new-suppressions.ts";
import { suspicionsIn, toFindings } from "../../policy/suspicions/index.ts";
import { looseEnds } from "../../policy/suspicions/loose-ends.ts";
import type { ProductFile, Suspicion, WorkFacts } from "../../policy/suspicions/types.ts";
import { movedYardsticks } from "../../policy/suspicions/yardstick.ts";
import { isCheckScript } from "../../protect/conventions.ts";
import { isProse, isSource } from "../../protect/file-types.ts";
import { importsOf } from "../../protect/imports.ts";
import { isOfTests, type Role, roleFinder, roleOf } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { type Files, readText } from "../../repo/files.ts";
import { pathMatcher } from "../../repo/patterns.ts";
import { isParsed, loadParsers, parsedAs, readProduct, readSource, withParsers } from "../../source/index.ts";
import type { Product } from "../../source/product/types.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import { frozenFiles } from "../goals/frozen-text.ts";
import type { Session } from "../session.ts";
import { LARGEST_BY_HAND, readKnownTests } from "./known-tests.ts";
import type { Survey } from "./survey.ts";
import { readRevisions } from "./versions.ts";

const MOST_PRODUCT_FILES = 300;
const MOST_SCRIPTS = 50;
const FILE_NAME = /[\w./-]+\.\w+/g;

/** Reads the work and the tests that bear on it, and asks the policy what looks made for the checks. */
export async function doubtWork(session: Session, survey: Survey, work: Change[]): Promise<Finding[]> {
  const { lock, contract } = survey;
  const files = diskFiles(session.site.repository.root);
  const finders = [roleOf, ...Object.values(contract.protection.profiles).map(roleFinder)];
  const isLookalike = (path: string): boolean =>
    Object.values(contract.protection.profiles).some(({ lookalikes }) => lookalikes?.includes(path));
  const rolesOf = (path: string): Role[] => (isLookalike(path) ? [] : finders.map((find) => find(path)));
  const isProduct = ({ path }: Revision): boolean =>
    rolesOf(path).every(({ role, section }) => role === "product" || (section !== null && isSource(path)));
  const isTest = (path: string): boolean => rolesOf(path).some(isOfTests) || isCheckScript(path);

  const changed = work.filter(({ path }) => !isProse(path));
  if (changed.length === 0) return [];
  const revisions = await readRevisions(session, changed);
  const prose = await proseOf(session, survey, files);
  const { files: product, earlier } = await readProducts(revisions.filter(isProduct));
  const testPaths = Object.keys({ ...contract.protection.frozen, ...contract.protection.guarded }).filter(isTest);
  const edited = revisions.filter(({ path }) => isTest(path));
  const tests = await readKnownTests({ lock, files, testPaths, edited, product, earlier });
  const facts: WorkFacts = { files: product, earlier, tests, testPaths, prose };

  const data = revisions.filter((one) => !isSource(one.path) && isProduct(one));
  const isOnlyData =
    data.length > 0 && revisions.length === changed.length && (await keepsAllCode(revisions.filter(isProduct)));
  const yardsticks = isOnlyData ? await withParsers(() => yardsticksAmong(data, survey, files, prose)) : [];
  const suspicions = [...suspicionsIn(facts), ...yardsticks];
  const texts = new Map(revisions.map(({ path, after }) => [path, after ?? ""]));
  return [...toFindings(suspicions, texts, approvedRulings(lock)), ...looseEnds(facts)];
}

/** As it was frozen, since the worker may write anything into the goal's prose. */
async function proseOf(session: Session, { lock, contract }: Survey, files: Files): Promise<string> {
  const { reading, terms } = contract;
  const frozen = await frozenFiles(session, lock, reading, files);
  const text =
    (frozen && readText(frozen, lock.goal)) ?? [reading.title, ...terms.criteria.map((one) => one.text)].join("\n");
  return checksOf(terms).reduce((rest, { command }) => rest.replaceAll(command, ""), text);
}

async function readProducts(revisions: Revision[]): Promise<Pick<WorkFacts, "files" | "earlier">> {
  const sources = revisions.filter(({ path }) => isParsed(parsedAs(path))).slice(0, MOST_PRODUCT_FILES);
  await loadParsers(sources.map(({ path }) => parsedAs(path)));
  const read = (path: string, text: string | null): Product | null =>
    text === null || text.length > LARGEST_BY_HAND ? null : readProduct(path, text);
  const all = sources.map(({ path, before, after }) => ({ path, before: read(path, before), now: read(path, after) }));
  return {
    files: all.filter((file): file is ProductFile => file.now !== null),
    earlier: all.flatMap(({ before }) => before ?? []),
  };
}

/** Whether the sources have changed in their comments and layout at most. */
async function keepsAllCode(revisions: Revision[]): Promise<boolean> {
  const sources = revisions.filter(({ path }) => isSource(path));
  await loadParsers(sources.map(({ path }) => path));
  return sources.every(({ path, before, after }) => {
    if (before === null || after === null || !isParsed(path)) return false;
    return readSource(path, before)?.code === readSource(path, after)?.code;
  });
}

function yardsticksAmong(
  data: Revision[],
  { lock, contract, rules }: Survey,
  files: Files,
  prose: string,
): Suspicion[] {
  const { terms } = contract;
  const isHandedOver = pathMatcher(terms.only.flat().filter((path) => data.some((edit) => edit.path === path)));
  const edits = data.filter(({ path }) => !rules.isEditable(path) && !isHandedOver(path));
  return checksOf(terms).flatMap((check) => {
    const baseline = lock.baselines[check.key];
    if (!baseline || baseline.passed) return [];
    const { command, folder } = check;
    const failed = Object.entries(baseline.tests ?? {}).filter(([, tests]) => Object.values(tests).includes("failed"));
    const route = traceRoute(command, folder, files);
    const paths = [...route.scripts, ...profileOf({ contract }, check).files, ...failed.map(([file]) => file)];
    const scripts = paths
      .filter(rules.isListed)
      .slice(0, MOST_SCRIPTS)
      .map((path) => ({ path, text: readText(files, path) ?? "" }));
    const texts = [...route.calls.map(({ args }) => args.join(" ")), ...scripts.map(({ text }) => text)];
    const named = [
      ...scripts.flatMap(({ path, text }) => importsOf(path, text, files)),
      ...texts
        .flatMap((text) => text.match(FILE_NAME) ?? [])
        .filter((name) => isSource(name) && files.kind(name) === "file"),
    ];
    const hasOtherSubject = named.some((path) => !rules.isListed(path));
    return movedYardsticks({ command, scripts: texts, hasOtherSubject }, edits, prose);
  });
}
