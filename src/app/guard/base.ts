import { UserError } from "../../errors.ts";
import type { Lock, StartFile } from "../../lock/schema.ts";
import { askGit } from "../../repo/git.ts";
import { diffCommits, hasObject, listTree } from "../../repo/objects.ts";
import { isShallow, mergeBase } from "../../repo/refs.ts";
import type { SessionStart } from "../../state/guarding.ts";
import { forkPoint } from "../goals/trust.ts";
import type { Session } from "../session.ts";
import { describeStart } from "../tree/starting-point.ts";

/** What a guard holds the tree against: a commit, with start files laid over it. */
export interface Base {
  /** As a person would name it. */
  name: string;
  /** Where it has an upstream, what a pull brings from there moves the base along. */
  start: Lock["start"];
  startFiles: Record<string, StartFile>;
}

export interface BaseOptions {
  /** The ref whose merge base with HEAD is the base. */
  ref?: string;
  sessionStart?: SessionStart | null;
  /** For a session that has come to the main line from another branch. */
  mainAtStart?: string | null;
}

/** On the default branch, or where the repository has none. */
export function isOnMain({ branch, localMain, upstream }: Lock["start"]): boolean {
  return localMain === null ? upstream === null : branch === localMain;
}

export async function findBase(session: Session, { ref, sessionStart, mainAtStart }: BaseOptions): Promise<Base> {
  const now = await describeStart(session.repository);
  const at = (base: string, name: string): Base => ({
    name,
    start: { ...now, base, upstream: null, localMain: null },
    startFiles: {},
  });
  if (ref !== undefined)
    return at(now.commit === null && ref === "HEAD" ? now.base : await forkPoint(session, ref), ref);
  if (sessionStart && (await stillHolds(session, sessionStart, now))) return ofSession(session, sessionStart, now);
  if (mainAtStart && isOnMain(now) && (await hasObject(session.repository, mainAtStart)))
    return ofSession(session, { base: mainAtStart, commit: mainAtStart, branch: now.branch, uncommitted: {} }, now);
  if (now.commit === null) return at(now.base, "an empty repository");

  const refs = await mainlinesOf(session, now);
  const forks = await Promise.all(refs.map((one) => mergeBase(session.repository, one, session.site.heads)));
  const found = forks.filter((fork) => fork !== null);
  const nearest = found.length > 1 ? await mergeBase(session.repository, now.commit, found) : found[0];
  const name = shortName(refs[forks.indexOf(nearest ?? "")] ?? refs[0] ?? "HEAD");
  // With no history in common, this says what to fetch.
  return at(nearest ?? (await forkPoint(session, name)), name);
}

/** The refs that the work may have started from. With none, it started from HEAD. */
async function mainlinesOf({ repository }: Session, now: Lock["start"]): Promise<string[]> {
  const target = now.branch === null && process.env.GITHUB_BASE_REF;
  if (target) return [`origin/${target}`];
  if (!isOnMain(now)) return [now.upstream, now.localMain].filter((ref) => ref !== null);
  if (now.branch === null && isShallow(repository)) {
    throw new UserError(
      "This shallow clone has no default branch, so there is no telling where the work started.",
      "Fetch the history (in GitHub Actions, `fetch-depth: 0`), and name the base with `--base REF`.",
    );
  }
  const own = await askGit(["rev-parse", "--symbolic-full-name", "@{upstream}"], { cwd: repository.root });
  return [own || now.upstream].filter((ref) => ref !== null);
}

function shortName(ref: string): string {
  return ref.replace(/^refs\/(?:heads|remotes)\//, "");
}

/** A session's start counts on its own branch, whatever was rebased there, and on any that was made from it. */
async function stillHolds({ repository }: Session, start: SessionStart, now: Lock["start"]): Promise<boolean> {
  if (start.commit === null) return true;
  if (!(await hasObject(repository, start.commit))) return false;
  if (start.branch !== null && start.branch === now.branch) return true;
  return (await mergeBase(repository, start.commit, ["HEAD"])) === start.commit;
}

async function ofSession({ repository }: Session, start: SessionStart, now: Lock["start"]): Promise<Base> {
  const { base, commit, branch, uncommitted } = start;
  const committed = commit === null || commit === base ? [] : await diffCommits(repository, base, commit);
  const files = new Map(committed.map(({ path, before, after }) => [path, { base: before, frozen: after, also: [] }]));
  const inBase = Object.keys(uncommitted).length > 0 ? await listTree(repository, base) : null;
  for (const [path, frozen] of Object.entries(uncommitted))
    files.set(path, { base: inBase?.get(path) ?? null, frozen, also: [] });
  return {
    name: "the start of the session",
    start: { ...now, base, commit, branch, localMain: null },
    startFiles: Object.fromEntries(files),
  };
}
