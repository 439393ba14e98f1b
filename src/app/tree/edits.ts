import type { Change } from "../../lock/changes.ts";
import type { Profile } from "../../lock/schema.ts";
import { restoreSource } from "../../policy/breaches.ts";
import { describeEdits, removedWords } from "../../policy/edits.ts";
import type { CheckFacts, CheckRun, Edit } from "../../policy/facts.ts";
import { asksForNewTests } from "../../policy/new-tests.ts";
import { roleFinder } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { globMatcher } from "../../repo/patterns.ts";
import { loadParsers, type Revision, withParsers } from "../../source/index.ts";
import type { Session } from "../session.ts";
import { checkReversals, productReversals } from "./reversals.ts";
import { readSourceRevisions } from "./sources.ts";
import type { Survey } from "./survey.ts";
import { readSelection } from "./ties.ts";

/** The changes to one check's tests and settings, with what the rulings need to know of the work on the product. */
export async function readEdits(
  session: Session,
  survey: Survey,
  run: CheckRun,
  changes: Change[],
): Promise<Pick<CheckFacts, "edits" | "product" | "selection"> | null> {
  const read = await readChanges(session, survey, run.profile, changes, asksForNewTests(run));
  if (!read) return null;
  const { edits, reversals, product } = read;
  const selection = await readSelection(session, survey, run, edits, product);
  return { edits, selection, product: { reversals, removed: removedWords(product) } };
}

/** All of that which needs no run. Null if no test or setting has changed, unless the product is wanted anyway. */
export async function readChanges(
  session: Session,
  survey: Survey,
  profile: Profile,
  changes: Change[],
  wantsProduct = false,
): Promise<{ edits: Edit[]; reversals: CheckFacts["product"]["reversals"]; product: Revision[] } | null> {
  const undone = await checkReversals(session, survey, profile, changes);
  if (undone.length === 0 && !wantsProduct) return null;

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
    loaded: [...protectedPaths, ...undone.map(({ change }) => change.path)].filter(survey.rules.isLoaded),
    isSetUp: globMatcher(profile.loads),
    product,
  };
  const edits = (await withParsers(() => describeEdits(undone, project))).map((edit) => ({
    ...edit,
    restoreFrom: restoreSource(survey, edit.change),
  }));
  return { edits, reversals, product };
}
