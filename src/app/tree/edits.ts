import type { Change } from "../../lock/changes.ts";
import { restoreSource } from "../../policy/breaches.ts";
import type { CheckFacts, CheckRun } from "../../policy/facts.ts";
import { asksForNewTests } from "../../policy/new-tests.ts";
import { roleFinder } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import type { Session } from "../session.ts";
import { checkReversals, productReversals } from "./reversals.ts";
import type { Survey } from "./survey.ts";

/** The changes to one check's tests and settings, with what the rulings need to know of the work on the product. */
export async function readEdits(
  session: Session,
  survey: Survey,
  run: CheckRun,
  changes: Change[],
): Promise<Pick<CheckFacts, "edits" | "product" | "selection"> | null> {
  const { profile } = run;
  const undone = await checkReversals(session, survey, profile, changes);
  if (undone.length === 0 && !asksForNewTests(run)) return null;

  const [{ loadParsers, withParsers }, { readSourceRevisions }, { describeEdits, removedWords }, { readSelection }] =
    await Promise.all([
      import("../../source/index.ts"),
      import("./sources.ts"),
      import("../../policy/edits.ts"),
      import("./ties.ts"),
    ]);
  const reversals = await productReversals(session, profile, changes);
  const hasEditedTests = undone.some(({ role }) => role === "test");
  const product = await readSourceRevisions(session, hasEditedTests ? reversals.map(({ change }) => change) : []);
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
  const selection = await readSelection(session, survey, run, edits, product);
  return { edits, selection, product: { reversals, removed: removedWords(product) } };
}
