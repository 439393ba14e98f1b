import type { Profile } from "../../lock/schema.ts";
import type { CheckFacts, Reversal } from "../../policy/facts.ts";
import { type WrongWork, wrongWorkOf } from "../../policy/proof/wrong-work.ts";
import { roleFinder } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { type ChangedCode, changedCode } from "../../source/breaking/index.ts";
import { isParsed, loadParsers } from "../../source/index.ts";
import type { Session } from "../session.ts";
import { LARGEST_PARSED, readTestFiles } from "./sources.ts";
import type { Survey } from "./survey.ts";

/** What the work added or changed in each source that can be read. */
export async function readChangedCode({ site }: Session, reversals: Reversal[]): Promise<ChangedCode[]> {
  const files = diskFiles(site.repository.root);
  const sources = reversals.filter(({ change, content }) => isParsed(change.path) && content !== undefined);
  await loadParsers(sources.map(({ change }) => change.path));
  return sources.flatMap(({ change: { path }, content }) => {
    const text = readText(files, path);
    const before = content ? Buffer.from(content.bytes).toString() : null;
    return text === null || text.length > LARGEST_PARSED ? [] : (changedCode(path, before, text) ?? []);
  });
}

export async function readWrongWork(
  session: Session,
  { contract }: Survey,
  profile: Profile,
  { edits, product }: Pick<CheckFacts, "edits" | "product">,
): Promise<WrongWork> {
  const work = wrongWorkOf(await readChangedCode(session, product.reversals), product.reversals);
  const [files, findRole] = [diskFiles(session.site.repository.root), roleFinder(profile)];
  const edited = new Set(edits.map(({ change }) => change.path));
  // A copy of a test that has nothing to do with the work will not notice a fault in it, so the others are not parsed.
  const isAboutWork = (text: string | null): boolean => [...work.functions].some((name) => text?.includes(name));
  const untouched = Object.keys(contract.protection.guarded).filter(
    (path) =>
      !edited.has(path) && isParsed(path) && findRole(path).role === "test" && isAboutWork(readText(files, path)),
  );
  const sources = [...(await readTestFiles(session, untouched)).values()].map(({ source }) => source);
  const oldTests = [...sources, ...edits.map(({ before }) => before)].flatMap((source) => source?.tests ?? []);
  return { ...work, oldTests };
}
