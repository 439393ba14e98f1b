import { isSource } from "../../protect/file-types.ts";
import { runGit, splitNul } from "../../repo/git.ts";
import { differingPaths, type Stamps } from "../../repo/stamps.ts";
import { ignoredOutputs, worktreeKey } from "../../state/history.ts";
import type { Session } from "../session.ts";
import { fromRoot, isInstalled, listInputs } from "./inputs.ts";

const MOST_KNOWN = 20_000;

/**
 * Whether all that changed during a run may be put down to its commands, and not to someone at work beside them. That
 * is so for a new file, unless it is a source or a package, and for one that has changed during an earlier run too.
 */
export async function areOwnWrites(
  session: Session,
  { before, after }: { before: Stamps; after: Stamps },
  outputs: ReadonlySet<string>,
): Promise<boolean> {
  const changed = differingPaths(before, after);
  if (changed.length === 0) return true;
  if (changed.some(isInstalled)) return false;
  const { root } = session.repository;
  const known = knownOutputs(session);
  const news = changed.filter((file) => !known.has(file) && !outputs.has(fromRoot(root, file) ?? ""));
  const ignored = await ignoredAmong(root, news);
  const made = new Set(news.filter((file) => !before.has(file) && (ignored.has(file) || !isSource(file))));
  learn(session, [...made, ...ignored]);
  return made.size === news.length;
}

/** The run at the freeze shows which ignored files the commands write, such as a build or a report. */
export async function learnWritesSince(session: Session, sinceMs: number): Promise<void> {
  const { root } = session.repository;
  const inputs = listInputs({ root, outside: [], isAside: () => false, isRead: () => false }, sinceMs);
  learn(session, [...(await ignoredAmong(root, inputs?.recent ?? []))]);
}

function knownOutputs({ store }: Session): Set<string> {
  return new Set(ignoredOutputs.read(store, worktreeKey(store, "all")));
}

function learn(session: Session, files: string[]): void {
  if (files.length === 0) return;
  const all = new Set([...knownOutputs(session), ...files]);
  ignoredOutputs.write(session.store, worktreeKey(session.store, "all"), [...all].slice(-MOST_KNOWN));
}

async function ignoredAmong(root: string, files: string[]): Promise<Set<string>> {
  const byPath = new Map(files.map((file) => [fromRoot(root, file), file]));
  byPath.delete(null);
  if (byPath.size === 0) return new Set();
  const input = [...byPath.keys()].join("\0");
  const { stdout } = await runGit(["check-ignore", "-z", "--stdin"], { cwd: root, input });
  return new Set(splitNul(stdout.toString()).flatMap((path) => byPath.get(path) ?? []));
}
