import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { askGit } from "./git.ts";
import type { Repository } from "./repository.ts";

const USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
/** Those that name a pull request's own branch come first. */
const BRANCH_VARIABLES = [
  "GITHUB_HEAD_REF",
  "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
  "SYSTEM_PULLREQUEST_SOURCEBRANCH",
  "CHANGE_BRANCH",
  "GITHUB_REF_NAME",
  "CI_COMMIT_BRANCH",
  "BUILDKITE_BRANCH",
  "CIRCLE_BRANCH",
  "BITBUCKET_BRANCH",
];

/** The branches that others' work arrives through, as full ref names. */
export interface Mainlines {
  remote: string | null;
  local: string | null;
}

export function resolveCommit({ root }: Repository, revision: string): Promise<string | null> {
  return askGit(["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`], { cwd: root });
}

/** The checked-out branch as a full ref name, or the one being rebased; null on a detached HEAD. */
export async function currentBranch({ root, gitFolder }: Repository): Promise<string | null> {
  for (const name of ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"]) {
    const file = join(gitFolder, name);
    const ref = existsSync(file) ? /refs\/heads\/.+/.exec(readFileSync(file, "utf8"))?.[0] : undefined;
    // With the reftable format, the HEAD file is only a placeholder.
    if (ref === "refs/heads/.invalid") return askGit(["symbolic-ref", "--quiet", "HEAD"], { cwd: root });
    if (ref) return ref;
  }
  return null;
}

/** The checked-out branch's short name. CI detaches HEAD, and then names the branch, or has refs that point there. */
export async function branchNames(repository: Repository): Promise<string[]> {
  const current = await currentBranch(repository);
  if (current) return [current.replace("refs/heads/", "")];
  const given = BRANCH_VARIABLES.map((name) => process.env[name]).find(Boolean);
  if (given) return [given.replace("refs/heads/", "")];
  const listing = ["for-each-ref", "--points-at=HEAD", "--format=%(refname)", "refs/heads", "refs/remotes"];
  const refs = (await askGit(listing, { cwd: repository.root }))?.split("\n") ?? [];
  return refs.filter(Boolean).map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""));
}

/** The commits whose history the tree holds: HEAD, and the other side of a merge in progress. */
export function currentHeads({ gitFolder }: Repository): string[] {
  return existsSync(join(gitFolder, "MERGE_HEAD")) ? ["HEAD", "MERGE_HEAD"] : ["HEAD"];
}

/** The newest commit of `ref` that the heads contain. */
export function mergeBase({ root }: Repository, ref: string, heads: string[]): Promise<string | null> {
  return askGit(["merge-base", "--end-of-options", ref, ...heads], { cwd: root });
}

export function isShallow({ commonFolder }: Repository): boolean {
  return existsSync(join(commonFolder, "shallow"));
}

export async function findMainlines({ root }: Repository): Promise<Mainlines> {
  const patterns = ["HEAD", ...USUAL_DEFAULTS].map((name) => `refs/remotes/*/${name}`);
  const format = "--format=%(refname) %(symref)";
  const listing = await askGit(["for-each-ref", format, "refs/heads", ...patterns], { cwd: root });
  const rows = (listing ?? "").split("\n").map((line) => line.split(" "));
  const targets = new Map(rows.map(([ref = "", target]) => [ref, target || ref]));
  const remotes = ["origin", ...[...targets.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? [])];
  const found = remotes
    .flatMap((name) => patterns.map((pattern) => pattern.replace("*", name)))
    .find((ref) => targets.has(ref));

  const remote = found === undefined ? null : (targets.get(found) ?? found);
  const localNames = [remote?.split("/").slice(3).join("/"), ...USUAL_DEFAULTS];
  return { remote, local: localNames.map((name) => `refs/heads/${name}`).find((ref) => targets.has(ref)) ?? null };
}
