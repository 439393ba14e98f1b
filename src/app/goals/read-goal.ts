import { UserError } from "../../errors.ts";
import { isDisposable } from "../../goal/location.ts";
import type { Claims, Goal } from "../../goal/types.ts";
import { currentContract } from "../../lock/lock.ts";
import type { Contract, Lock, Reading } from "../../lock/schema.ts";
import type { Finding } from "../../policy/findings.ts";
import { sha256 } from "../../repo/digest.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { type Files, readText } from "../../repo/files.ts";
import { isInside } from "../../repo/paths.ts";

export interface GoalCheck {
  claims: Claims;
  findings: Finding[];
}

/** Reads a goal, and notes what it was read from. A plan that its dialect has deleted reads as an empty one. */
export async function readGoal(files: Files, path: string): Promise<{ goal: Goal; reading: Reading }> {
  const source = files.read(path) ?? (isDisposable(path) ? "" : null);
  if (source === null) throw new UserError(`${path} cannot be read.`, "Check that it is a Markdown file.", { path });

  const asked = new Set([path]);
  const globs: string[][] = [];
  const note = (other: string): string => {
    if (isInside(other)) asked.add(other);
    return other;
  };
  const watched: Files = {
    read: (other) => files.read(note(other)),
    kind: (other) => files.kind(note(other)),
    glob(patterns: string[]): string[] {
      globs.push(patterns);
      return files.glob(patterns);
    },
  };
  const goal = (await import("../../goal/parse.ts")).parseGoal(source, { path, files: watched });
  const sources = { files: [...asked].sort(), globs };
  return { goal, reading: { ...sources, title: goal.title, claims: goal.claims, digest: digestOf(files, sources) } };
}

/** Holds the goal as it stands against the terms that were frozen. */
export async function checkGoal(files: Files, path: string, { terms, reading }: Contract): Promise<GoalCheck> {
  if (digestOf(files, reading) === reading.digest) return { claims: reading.claims, findings: [] };
  const only = (finding: Finding): GoalCheck => ({ claims: { ...reading.claims, openItems: [] }, findings: [finding] });
  const isGone = files.kind(path) !== "file";
  if (isGone && !isDisposable(path)) return only({ kind: "goal-deleted", path });
  try {
    const { goal } = await readGoal(files, path);
    const changes = isGone ? [] : (await import("../../goal/compare.ts")).compareTerms(terms, goal.terms);
    return { claims: goal.claims, findings: changes.map((change) => ({ kind: "goal-changed", path, ...change })) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return only({
      kind: "goal-damaged",
      path: error.path ?? path,
      line: error.line ?? undefined,
      cause: error.message,
    });
  }
}

function digestOf(files: Files, sources: Pick<Reading, "files" | "globs">): string {
  const contents = sources.files.map((path) => [files.kind(path), sha256(files.read(path) ?? "")]);
  return sha256(JSON.stringify([contents, sources.globs.map((patterns) => files.glob(patterns))]));
}

/** Whether a goal that read `earlier` is now gone, or now says that it is done. */
export async function isClaimedOrDeleted(root: string, lock: Lock, earlier: string | null): Promise<boolean> {
  const files = diskFiles(root);
  const now = readText(files, lock.goal);
  if (earlier === null || now === earlier) return false;
  if (now === null) return true;
  const before: Files = { ...files, read: (path) => (path === lock.goal ? Buffer.from(earlier) : files.read(path)) };
  const [was, is] = await Promise.all([before, files].map((one) => checkGoal(one, lock.goal, currentContract(lock))));
  return is?.claims.isDone === true && !was?.claims.isDone;
}
