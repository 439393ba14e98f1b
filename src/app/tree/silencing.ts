import type { Change } from "../../lock/changes.ts";
import type { Silencing } from "../../policy/facts.ts";
import type { Suppression } from "../../policy/new-suppressions.ts";
import { isSource } from "../../protect/file-types.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { askGit, splitNul } from "../../repo/git.ts";
import { localIgnoreRules } from "../../repo/ignore-rules.ts";
import { loadParsers } from "../../source/index.ts";
import { readSeals } from "../../state/seals.ts";
import { canHoldSuppressions, heedsGitignore, mayHaveMarkers, runnersNamed } from "../../tools/index.ts";
import type { Session } from "../session.ts";
import type { Survey } from "./survey.ts";
import { readRevisions } from "./versions.ts";

/** Where the work could have silenced a linter. */
export async function readSilencing(session: Session, survey: Survey, changes: Change[]): Promise<Silencing> {
  const revisions = await readRevisions(
    session,
    changes.filter(({ path }) => canHoldSuppressions(path)),
  );
  const marked = revisions.filter(({ path, before, after }) =>
    [before, after].some((text) => mayHaveMarkers(path, text ?? "")),
  );
  await loadParsers(marked.map(({ path }) => path));
  const { protection, terms } = survey.contract;
  const mayHide = Object.values(protection.profiles).some(heedsGitignore);
  const hiddenLocally = mayHide ? await hiddenByLocalRules(session, survey) : [];
  const wasLintRed = Object.entries(protection.profiles).some(
    ([key, { runners }]) =>
      survey.lock.baselines[key]?.passed === false && runnersNamed(runners).some(({ kind }) => kind === "lint"),
  );
  const departures = wasLintRed ? await (await import("./departures.ts")).readDepartures(session, changes) : [];
  return { revisions, hiddenLocally, departures, isAllowed: terms.allow.includes("suppressions") };
}

/** Committed sources that a new rule hides, in `.git/info/exclude` or the user's ignore file. No scan sees those. */
async function hiddenByLocalRules({ store, repository }: Session, { lock, base }: Survey): Promise<Suppression[]> {
  const known = readSeals(store).find(({ id }) => id === lock.id)?.localIgnore;
  const rules = known ? (await localIgnoreRules(repository)).filter((rule) => !known.includes(rule)) : [];
  if (rules.length === 0) return [];
  const listing = ["ls-files", "-z", "--cached", "--ignored", `--with-tree=${base}`];
  const matched = await askGit([...listing, ...rules.map((rule) => `--exclude=${rule}`)], { cwd: repository.root });
  const files = diskFiles(repository.root);
  return [...new Set(splitNul(matched ?? ""))]
    .filter((path) => isSource(path) && files.kind(path) === "file")
    .map((path) => ({ path, marker: ".git/info/exclude or core.excludesFile rule" }));
}
