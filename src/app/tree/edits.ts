import type { Change } from "../../lock/changes.ts";
import type { Profile } from "../../lock/schema.ts";
import { restoreSource } from "../../policy/breaches.ts";
import type { CheckFacts } from "../../policy/facts.ts";
import { roleFinder } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import type { Session } from "../session.ts";
import { checkReversals, productReversals } from "./reversals.ts";
import type { Survey } from "./survey.ts";

/** The changes to one check's tests and settings, with what the rulings need to know of the work on the product. */
export async function readEdits(
  session: Session,
  survey: Survey,
  profile: Profile,
  changes: Change[],
  needsProduct: boolean,
): Promise<Pick<CheckFacts, "edits" | "product"> | null> {
  const undone = await checkReversals(session, survey, profile, changes);
  if (undone.length === 0 && !needsProduct) return null;

  const [{ loadParsers, withParsers }, { readSourceRevisions }, { describeEdits, removedWords }] = await Promise.all([
    import("../../source/index.ts"),
    import("./sources.ts"),
    import("../../policy/edits.ts"),
  ]);
  const reversals = await productReversals(session, profile, changes);
  const hasRewrittenTests = undone.some(({ role, change }) => role === "test" && change.before !== null);
  const product = await readSourceRevisions(session, hasRewrittenTests ? reversals.map(({ change }) => change) : []);
  await loadParsers(undone.map(({ change }) => change.path));
  const { frozen, guarded } = survey.contract.protection;
  const protectedPaths = Object.keys({ ...frozen, ...guarded });
  const project = {
    files: diskFiles(session.site.repository.root),
    findRole: roleFinder(profile),
    protectedPaths,
    product,
  };
  const edits = (await withParsers(() => describeEdits(undone, project))).map((edit) => ({
    ...edit,
    restoreFrom: restoreSource(survey, edit.change),
  }));
  return { edits, product: { reversals, removed: removedWords(product) } };
}
