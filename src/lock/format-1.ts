import type { Rule } from "../expect/clauses.ts";
import { withExpectationsRead } from "./expectations.ts";
import type { Contract, Format1Contract, Lock } from "./schema.ts";

/** Format 1 does not say how an expectation was read. These rules came later, so they do not apply to it. */
const LATER_RULES: Rule[] = ["baseline", "articles", "versions"];

/**
 * A contract of format 1 stays in its lock as it was written, so that the lock keeps its digest. It is brought up to
 * date each time that it is read. Amendments are laid over the result, so its shape must never change.
 */
export function migrated(stored: Contract | Format1Contract): Contract {
  if (!("pins" in stored)) return stored;
  const { pins, protection: old, ...same } = stored;
  const { guards, ...protection } = old;
  const profiles = Object.entries(guards).map(([key, { namesakes, ...rest }]) => [
    key,
    namesakes ? { ...rest, lookalikes: namesakes } : rest,
  ]);
  const terms = withExpectationsRead(same.terms, [], LATER_RULES);
  return { ...same, terms, protection: { ...protection, profiles: Object.fromEntries(profiles) }, startFiles: pins };
}

/** A lock of format 1 becomes one of format 2 only while it holds something that the first release cannot read. */
export function withOldestFormat(lock: Lock): Lock {
  const isFormat1 =
    "pins" in lock.contract &&
    lock.amendments.every((amendment) => "contract" in amendment) &&
    lock.approvals.every(({ kind }) => kind !== "rulings");
  return { ...lock, lockVersion: isFormat1 ? 1 : 2 };
}
