import { compareTerms } from "../../goal/compare.ts";
import type { Terms } from "../../goal/types.ts";
import { approvedAmendments, contractAfter, currentContract } from "../../lock/lock.ts";
import { pendingChanges } from "../../lock/pending.ts";
import type { Lock } from "../../lock/schema.ts";
import type { FileId } from "../../repo/identity.ts";
import { diffVersions } from "../../repo/merge.ts";
import type { Proposal } from "../../report/views.ts";
import { readOriginals } from "../../state/originals.ts";
import type { Session } from "../session.ts";

/** The exact change from what the owner last approved to what is proposed now. */
export async function proposalOf({ store, repository }: Session, lock: Lock): Promise<Proposal> {
  const approved = approvedAmendments(lock);
  const pending = lock.amendments.slice(approved);
  const [from, to] = [contractAfter(lock, approved), currentContract(lock)];
  const edits = pendingChanges(lock);
  const originals = await readOriginals(
    store,
    repository,
    edits.flatMap(({ approved, proposed }) => [approved ?? [], proposed ?? []].flat()),
  );
  const bytesOf = (id: FileId | null): Buffer | undefined => (id === null ? Buffer.alloc(0) : originals.get(id));

  const files: Proposal["files"] = [];
  for (const { path, approved: before, proposed: after } of edits) {
    const [old, proposed] = [bytesOf(before), bytesOf(after)];
    const change = before === null ? "added" : after === null ? "removed" : "changed";
    files.push({ path, change, diff: old && proposed ? await diffVersions(old, proposed) : null });
  }
  const scoped = new Set(
    pending.flatMap(({ paths }) => paths).filter((path) => !edits.some((edit) => edit.path === path)),
  );
  return {
    reasons: pending.map(({ reason }) => reason),
    terms: [
      ...compareTerms(allLasting(from.terms), allLasting(to.terms)),
      ...[...scoped].map((path) => ({ before: null, after: `In scope, and free to lose tests: ${path}` })),
    ],
    files,
  };
}

/** The owner sees every criterion that comes or goes, those that run from the lock too. */
function allLasting(terms: Terms): Terms {
  return { ...terms, criteria: terms.criteria.map((criterion) => ({ ...criterion, isTransient: false })) };
}
