import { askGit, git } from "./git.ts";
import { commitsWithPaths, PLAIN_LOG, WITH_PATHS } from "./log.ts";
import { currentBranch } from "./refs.ts";
import { presentName } from "./renames.ts";
import type { Repository } from "./repository.ts";

/** Where a commit was made: in another clone, on another branch of this one, or as part of the work. */
export type Provenance = "elsewhere" | "other-branch" | "work";

export interface WorkBranches {
  current: string | null;
  frozenOn: string | null;
  localMain: string | null;
}

interface ReflogEntry {
  commit: string;
  ref: string;
  action: string;
}

const MAKES_A_COMMIT =
  /^(commit|cherry-pick|revert|am\b|update by push)|^(rebase|pull)[^:]*\((pick|squash|fixup|reword|edit|continue|merge)\)|: Merge made by/;
const CLOSEST_FIRST: Provenance[] = ["work", "other-branch", "elsewhere"];

/** The branches of the freeze under their present names, and the one that is checked out. */
export async function workBranches(
  repository: Repository,
  atFreeze: { branch: string | null; localMain: string | null },
): Promise<WorkBranches> {
  const current = await currentBranch(repository);
  const [frozenOn = null, localMain = null] = await Promise.all(
    [atFreeze.branch, atFreeze.localMain].map((ref) => (ref === current ? ref : presentName(repository, ref))),
  );
  return { current, frozenOn, localMain };
}

/** For each path that the commits of `range` touch, the provenance of the one made closest to the work. */
export async function provenanceOfPaths(
  repository: Repository,
  range: string[],
  branches: WorkBranches,
): Promise<Map<string, Provenance>> {
  const log = [...PLAIN_LOG, ...WITH_PATHS, "-c", "--ignore-missing", ...range, "--"];
  const [history, madeHere] = await Promise.all([
    git(log, { cwd: repository.root }),
    commitsMadeHere(repository, branches),
  ]);
  const paths = new Map<string, Provenance>();
  for (const { commit, paths: names } of commitsWithPaths(history)) {
    const provenance = madeHere.get(commit) ?? "elsewhere";
    for (const name of names) {
      const known = paths.get(name) ?? "elsewhere";
      paths.set(name, CLOSEST_FIRST.indexOf(provenance) < CLOSEST_FIRST.indexOf(known) ? provenance : known);
    }
  }
  return paths;
}

async function commitsMadeHere(repository: Repository, branches: WorkBranches): Promise<Map<string, Provenance>> {
  const entries = await readReflogs(repository);
  const made = entries.filter(({ action }) => MAKES_A_COMMIT.test(action));
  // A goal frozen on main may go on in a branch. What main had by then is the work's; what it got later is not.
  const hasLeftMain = branches.frozenOn === branches.localMain && branches.current !== branches.localMain;
  const forkPoint = hasLeftMain ? entries.findLast(({ ref }) => ref === branches.current)?.commit : undefined;
  const carried = new Set(forkPoint ? await listAncestors(repository, forkPoint) : []);
  const workRefs = [branches.current, forkPoint ? null : branches.frozenOn];

  const provenance = new Map<string, Provenance>(made.map(({ commit }) => [commit, "work"]));
  for (const { commit, ref } of made) {
    const isOtherBranch = ref.startsWith("refs/heads/") && !workRefs.includes(ref) && !carried.has(commit);
    if (isOtherBranch) provenance.set(commit, "other-branch");
  }
  return provenance;
}

async function readReflogs({ root }: Repository): Promise<ReflogEntry[]> {
  const walk = [...PLAIN_LOG, "--walk-reflogs", "--all", "--format=%H %gD %gs"];
  return ((await askGit(walk, { cwd: root })) ?? "").split("\n").flatMap((line) => {
    const [, commit, ref, action] = /^(\S+) (\S+)@\{[^}]*\} (.*)$/.exec(line) ?? [];
    return commit && ref && action ? [{ commit, ref, action }] : [];
  });
}

async function listAncestors({ root }: Repository, commit: string): Promise<string[]> {
  return ((await askGit(["rev-list", "--max-count=10000", commit], { cwd: root })) ?? "").split("\n");
}
