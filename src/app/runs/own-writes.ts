import { isSource } from "../../protect/file-types.ts";
import { runGit, splitNul } from "../../repo/git.ts";
import { ignoreMatcher } from "../../repo/patterns.ts";
import { differingPaths, type Stamps } from "../../repo/stamps.ts";
import { checkOutputs, worktreeKey } from "../../state/history.ts";
import { CACHES } from "../../tools/index.ts";
import type { Session } from "../session.ts";
import { fromRoot, isInstalled, listInputs } from "./inputs.ts";

const MOST_KNOWN = 20_000;

/**
 * Whether all that changed during a run may be put down to its commands, and not to someone at work beside them. A
 * package may not, nor a source that git sees. Any other file may if it is new, or has changed during a run before.
 */
export async function areOwnWrites(session: Session, before: Stamps, after: Stamps): Promise<boolean> {
  const changed = differingPaths(before, after);
  if (changed.length === 0) return true;
  if (changed.some(isInstalled)) return false;
  const { root } = session.repository;
  const [known, isCache] = [knownOutputs(session), ignoreMatcher(CACHES)];
  const news = changed.filter((file) => !known.has(file) && !isCache(fromRoot(root, file) ?? ""));
  const ignored = await ignoredAmong(root, news.filter(isSource));
  const likely = news.filter((file) => !isSource(file) || ignored.has(file));
  learn(session, likely);
  return likely.length === news.length && !likely.some((file) => before.has(file));
}

/** The run at the freeze shows which files the commands write, such as a build or a report. */
export function learnWritesSince(session: Session, sinceMs: number): void {
  const reach = { root: session.repository.root, outside: [], isAside: () => false, isRead: () => false };
  learn(session, listInputs(reach, sinceMs)?.recent ?? []);
}

function knownOutputs({ store }: Session): Set<string> {
  return new Set(checkOutputs.read(store, worktreeKey(store, "all")));
}

function learn(session: Session, files: string[]): void {
  if (files.length === 0) return;
  const all = new Set([...knownOutputs(session), ...files]);
  checkOutputs.write(session.store, worktreeKey(session.store, "all"), [...all].slice(-MOST_KNOWN));
}

async function ignoredAmong(root: string, files: string[]): Promise<Set<string>> {
  const byPath = new Map(files.map((file) => [fromRoot(root, file), file]));
  byPath.delete(null);
  if (byPath.size === 0) return new Set();
  const input = [...byPath.keys()].join("\0");
  const { stdout } = await runGit(["check-ignore", "-z", "--stdin"], { cwd: root, input });
  return new Set(splitNul(stdout.toString()).flatMap((path) => byPath.get(path) ?? []));
}
