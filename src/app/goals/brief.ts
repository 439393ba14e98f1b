import { currentContract } from "../../lock/lock.ts";
import type { Brief } from "../../report/views.ts";
import { lastVerdicts, worktreeKey } from "../../state/history.ts";
import type { Session } from "../session.ts";
import type { LockedGoal } from "./known-goals.ts";

export function briefOf({ store }: Session, { path, lock }: LockedGoal): Brief {
  const { terms, reading } = currentContract(lock);
  const last = lastVerdicts.read(store, worktreeKey(store, lock.id))?.verdict;
  return { path, title: reading.title, terms, last: last?.verdict ? last.summary : null };
}
