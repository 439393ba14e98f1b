import { currentContract } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { askGit, splitNul } from "../../repo/git.ts";
import { findRepository, type Repository } from "../../repo/repository.ts";
import type { GoalElsewhere } from "../../report/views.ts";
import { lastVerdicts, worktreeKey } from "../../state/history.ts";
import { openStore } from "../../state/store.ts";
import type { Session } from "../session.ts";
import { findLockFiles, locksInCommit, locksOnDisk } from "./lock-files.ts";
import { lockAt } from "./lock-versions.ts";
import { LOCK_PATHSPEC } from "./tracked-locks.ts";

/** The goals of the clone's other work trees and branches, as their locks have them. It seals nothing. */
export async function goalsElsewhere({ repository }: Session): Promise<GoalElsewhere[]> {
  const worktrees = await listWorktrees(repository);
  const goals: GoalElsewhere[] = [];
  for (const { folder, branch } of worktrees) {
    const other = findRepository(folder);
    if (other && other.root !== repository.root) goals.push(...(await goalsInWorktree(other, branch)));
  }
  const checkedOut = worktrees.map(({ branch }) => branch);
  for (const branch of await listBranches(repository)) {
    if (!checkedOut.includes(branch.name)) goals.push(...(await goalsOnBranch(repository, branch)));
  }
  return goals;
}

async function goalsInWorktree(repository: Repository, branch: string | null): Promise<GoalElsewhere[]> {
  const store = openStore(repository);
  const paths = [...(await findLockFiles(repository, store, repository.root)).keys()];
  const locks = await Promise.all(paths.map((path) => lockAt(locksOnDisk(repository), path)));
  return locks.flatMap((lock) => {
    if (!lock) return [];
    const last = lastVerdicts.read(store, worktreeKey(store, lock.id));
    return {
      ...describe(lock),
      worktree: repository.root,
      branch,
      last: last && { at: last.at, verdict: last.verdict.verdict },
    };
  });
}

async function goalsOnBranch(repository: Repository, { name, commit }: Branch): Promise<GoalElsewhere[]> {
  const search = ["grep", "-z", "--name-only", "--fixed-strings", "goalcheck", commit, "--", LOCK_PATHSPEC];
  const found = splitNul((await askGit(search, { cwd: repository.root })) ?? "");
  const locks = await Promise.all(
    found.map((entry) => lockAt(locksInCommit(repository, commit), entry.slice(commit.length + 1))),
  );
  return locks.flatMap((lock) => (lock ? { ...describe(lock), worktree: null, branch: name, last: null } : []));
}

function describe(lock: Lock): Pick<GoalElsewhere, "path" | "title" | "state"> {
  return { path: lock.goal, title: currentContract(lock).reading.title, state: lock.closed?.outcome ?? "open" };
}

async function listWorktrees({ root }: Repository): Promise<{ folder: string; branch: string | null }[]> {
  const listing = (await askGit(["worktree", "list", "--porcelain"], { cwd: root })) ?? "";
  return listing.split("\n\n").flatMap((entry) => {
    const folder = /^worktree (.+)$/m.exec(entry)?.[1];
    return folder ? { folder, branch: /^branch refs\/heads\/(.+)$/m.exec(entry)?.[1] ?? null } : [];
  });
}

interface Branch {
  name: string;
  commit: string;
}

/** A remote's branch is left out where a local one stands at the same commit. */
async function listBranches({ root }: Repository): Promise<Branch[]> {
  const format = "--format=%(objectname) %(refname) %(symref)";
  const listing = (await askGit(["for-each-ref", format, "refs/heads", "refs/remotes"], { cwd: root })) ?? "";
  const refs = listing.split("\n").flatMap((line) => {
    const [commit, ref, target] = line.split(" ");
    return commit && ref && !target
      ? { commit, name: ref.replace(/^refs\/\w+\//, ""), isLocal: ref.startsWith("refs/heads/") }
      : [];
  });
  const local = new Set(refs.flatMap(({ commit, isLocal }) => (isLocal ? commit : [])));
  return refs.filter(({ commit, isLocal }) => isLocal || !local.has(commit));
}
