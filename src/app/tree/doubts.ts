import { posix } from "node:path";
import type { Change } from "../../lock/changes.ts";
import { approvedRulings, checksOf } from "../../lock/lock.ts";
import type { Finding } from "../../policy/findings.ts";
import type { Revision } from "../../policy/new-suppressions.ts";
import { suspicionsIn, toFindings } from "../../policy/suspicions/index.ts";
import { looseEnds } from "../../policy/suspicions/loose-ends.ts";
import { shadowingPackages } from "../../policy/suspicions/shadows.ts";
import { telltales } from "../../policy/suspicions/singled-out.ts";
import type { ProductFile, WorkFacts } from "../../policy/suspicions/types.ts";
import { isCheckScript, isInTestFolder } from "../../protect/conventions.ts";
import { isProse } from "../../protect/file-types.ts";
import { isOfTests, type Role, roleFinder, roleOf } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { type Files, readText } from "../../repo/files.ts";
import { isParsed, loadParsers, parsedAs, readProduct } from "../../source/index.ts";
import type { Product } from "../../source/product/types.ts";
import { frozenFiles } from "../goals/frozen-text.ts";
import type { Session } from "../session.ts";
import { LARGEST_BY_HAND, readKnownTests } from "./known-tests.ts";
import type { Survey } from "./survey.ts";
import { readTestData } from "./test-data.ts";
import { readRevisions } from "./versions.ts";
import { doubtData } from "./yardsticks.ts";

const MOST_PRODUCT_FILES = 300;

/** Reads the work and the tests that bear on it, and asks the policy what looks made for the checks. */
export async function doubtWork(session: Session, survey: Survey, work: Change[]): Promise<Finding[]> {
  const { lock, contract } = survey;
  const files = diskFiles(session.site.repository.root);
  const finders = [roleOf, ...Object.values(contract.protection.profiles).map(roleFinder)];
  const isLookalike = (path: string): boolean =>
    Object.values(contract.protection.profiles).some(({ lookalikes }) => lookalikes?.includes(path));
  const rolesOf = (path: string): Role[] => (isLookalike(path) ? [] : finders.map((find) => find(path)));
  const isProduct = (path: string): boolean =>
    rolesOf(path).every(({ role, section }) => role === "product" || section !== null);
  const isTest = (path: string): boolean => rolesOf(path).some(isOfTests) || isCheckScript(path);

  const changed = work.filter(({ path }) => !isProse(path));
  if (changed.length === 0) return [];
  const revisions = await readRevisions(session, changed);
  const prose = await proseOf(session, survey, files);
  const { files: product, earlier } = await readProducts(revisions.filter(({ path }) => isProduct(path)));
  // The tests, of which there may be thousands, matter only to changed code.
  const { frozen, guarded } = contract.protection;
  const testPaths = product.length > 0 ? Object.keys({ ...frozen, ...guarded }).filter(isTest) : [];
  const edited = revisions.filter(({ path }) => isTest(path));
  const tests = await readKnownTests({ lock, files, testPaths, edited, product, earlier });
  // Elsewhere, a new file that is named like a test may be the product's own.
  const folders = new Set(testPaths.filter(isInTestFolder).map(posix.dirname));
  const added = edited.map(({ path }) => path).filter((path) => folders.has(posix.dirname(path)));
  const sought = telltales(product, earlier).map(({ text }) => text);
  const data = readTestData(files, testPaths, tests, sought);
  const facts: WorkFacts = { files: product, earlier, tests, data, testPaths: [...testPaths, ...added], prose };

  // A change that cannot be read may be the work.
  const own = revisions.length === changed.length ? revisions.filter(({ path }) => isProduct(path)) : [];
  const shadows = shadowingPackages(own, (path) => files.kind(path) === "file");
  const suspicions = [...suspicionsIn(facts), ...shadows, ...(await doubtData(survey, files, own, prose))];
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
