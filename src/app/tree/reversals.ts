import { join, posix } from "node:path";
import { type Change, changeOf } from "../../lock/changes.ts";
import type { Profile } from "../../lock/schema.ts";
import { reportedFiles } from "../../policy/evidence.ts";
import { type Reversal, type UndoneEdit, withText } from "../../policy/facts.ts";
import { isInTestFolder } from "../../protect/conventions.ts";
import { KINDS_WITH_TESTS, onlyMayRunTests, roleFinder } from "../../protect/roles.ts";
import type { FileContent } from "../../repo/copy/index.ts";
import { type FileId, typeOf } from "../../repo/identity.ts";
import { isWithin } from "../../repo/patterns.ts";
import { findRepository } from "../../repo/repository.ts";
import { changesSince } from "../../repo/scan/nested.ts";
import { withParsers } from "../../source/index.ts";
import { readOriginals } from "../../state/originals.ts";
import type { Session } from "../session.ts";
import type { Survey } from "./survey.ts";
import { readCurrent } from "./versions.ts";

const ROLES = { test: "test", "test-data": "data", setting: "setting" } as const;

/** Undoes the changes to one check's tests and settings. Of a mixed file, only the section that the check reads. */
export async function checkReversals(
  session: Session,
  survey: Survey,
  profile: Profile,
  changes: Change[],
): Promise<UndoneEdit[]> {
  if (profile.kind === "inspection") return [];
  const { rules, contract } = survey;
  const findRole = roleFinder(profile);
  const submodules = changes.filter((change) => isSubmoduleWithTests(survey, profile, change));
  const inside = await Promise.all(submodules.map((change) => reversalsInside(session, survey, profile, change)));
  const parts = changes.flatMap((change) => {
    const { path, before, after } = change;
    if (submodules.includes(change)) return [];
    const isPlanted = before === null && contract.protection.probes.includes(path);
    // A repository inside the project is not looked into, and could hold any test.
    const isNested = profile.kind === "tests" && before === null && typeOf(after ?? "") === "repository";
    const { role, section, isGuess } =
      isPlanted || isNested ? ({ role: "setting", section: null, isGuess: false } as const) : findRole(path);
    if (role === "product" || (isGuess && before === null)) return [];
    if (isGuess && onlyMayRunTests(profile) && isLeftToRunner(survey, path)) return [];
    const isPaperwork = rules.isBookkeeping(path) && !rules.isListed(path) && !rules.isLoaded(path);
    return isPaperwork || rules.isEditable(path) ? [] : [{ change, role: ROLES[role], section }];
  });
  if (parts.length === 0) return inside.flat();

  const originals = await originalsOf(session, parts);
  const { restoreSection } = await import("../../protect/mixed/index.ts");
  const undo = ({ change, role, section }: (typeof parts)[number]): UndoneEdit[] => {
    const content = contentOf(change.before, originals);
    const isLink = content?.type === "link" || typeOf(change.after ?? "") === "link";
    if (content === undefined || isLink || !section) return [{ change, role, isSection: false, content }];

    const current = currentText(session, change);
    const restored = restoreSection(change.path, textOf(content), current, section);
    return restored === current
      ? []
      : [{ change, role, isSection: true, content: restored === null ? null : withText(content, restored) }];
  };
  return [...(await withParsers(() => parts.flatMap(undo))), ...inside.flat()];
}

/** Another check's runner has named this file, or one of its kind in the folder above it. That check rules on it. */
function isLeftToRunner({ lock, contract }: Survey, path: string): boolean {
  const isBeside = (file: string): boolean => {
    const [{ dir, ext }, own] = [posix.parse(file), posix.parse(path)];
    return ext === own.ext && (dir === own.dir || (dir !== "" && isWithin(path, dir)));
  };
  return Object.entries(contract.protection.profiles).some(
    ([key, { kind }]) => kind === "tests" && reportedFiles(lock.baselines[key]).some(isBeside),
  );
}

/** A dependency's own tests are none of the check's, so moving its submodule on is ordinary work. */
function isSubmoduleWithTests({ lock }: Survey, profile: Profile, { path, before }: Change): boolean {
  if (typeOf(before ?? "") !== "repository" || !KINDS_WITH_TESTS.includes(profile.kind)) return false;
  const known = [...Object.values(lock.baselines).flatMap(reportedFiles), ...profile.files];
  return isInTestFolder(`${path}/`) || known.some((file) => isWithin(file, path));
}

async function reversalsInside(
  session: Session,
  survey: Survey,
  profile: Profile,
  submodule: Change,
): Promise<UndoneEdit[]> {
  if (survey.rules.isEditable(submodule.path)) return [];
  const folder = join(session.site.repository.root, submodule.path);
  const repository = findRepository(folder);
  const found = repository?.root === folder ? await changesSince(repository, submodule.before ?? "") : null;
  if (!repository || !found) return [{ change: submodule, role: "data", isSection: false, content: undefined }];
  const changes = found.map(
    ({ path, before, after }): Change => ({
      ...submodule,
      ...changeOf(`${submodule.path}/${path}`, before, after),
      submodule: submodule.path,
    }),
  );
  return checkReversals({ ...session, repository }, survey, profile, changes);
}

/** Undoes the work on the product, and leaves the worker's tests and settings in place. */
export async function productReversals(session: Session, profile: Profile, changes: Change[]): Promise<Reversal[]> {
  const findRole = roleFinder(profile);
  const product = changes.flatMap((change) => {
    const { role, section } = findRole(change.path);
    return role === "product" || (role === "test" && section) ? [{ change, section }] : [];
  });
  const originals = await originalsOf(session, product);
  const { restoreSection } = await import("../../protect/mixed/index.ts");
  const undo = ({ change, section }: (typeof product)[number]): Reversal => {
    const content = contentOf(change.before, originals);
    if (!section || !content) return { change, content };
    const withWorkersTests = restoreSection(change.path, currentText(session, change), textOf(content), section);
    return { change, content: withWorkersTests === null ? null : withText(content, withWorkersTests) };
  };
  return withParsers(() => product.map(undo));
}

export function contentOf(id: FileId | null, originals: Map<FileId, Buffer>): FileContent | null | undefined {
  if (id === null) return null;
  const bytes = originals.get(id);
  const type = typeOf(id);
  return bytes && type !== "repository" ? { bytes, type } : undefined;
}

function originalsOf({ store, repository }: Session, items: { change: Change }[]): Promise<Map<FileId, Buffer>> {
  return readOriginals(
    store,
    repository,
    items.flatMap(({ change }) => change.before ?? []),
  );
}

function currentText({ site }: Session, { path, after }: Change): string | null {
  // Some disks still find a file by the spelling that it has lost.
  return after === null ? null : (readCurrent(site.repository.root, path)?.toString() ?? null);
}

function textOf(content: FileContent | null): string | null {
  return content && Buffer.from(content.bytes).toString();
}
