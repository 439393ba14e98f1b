import { contractAfter, LOCK_VERSION } from "./lock.ts";
import { contractSchema, type Lock, lockSchema } from "./schema.ts";

export type ParsedLock =
  { kind: "lock"; lock: Lock } | { kind: "too-new"; version: number } | { kind: "damaged"; cause: string };

export function parseLock(text: string): ParsedLock {
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return { kind: "damaged", cause: /^<{7} /m.test(text) ? "it holds conflict markers" : "it is not valid JSON" };
  }
  const version = typeof value === "object" && value !== null && "lockVersion" in value && value.lockVersion;
  if (typeof version === "number" && version > LOCK_VERSION) return { kind: "too-new", version };

  const field = lockSchema.safeParse(value).error?.issues[0]?.path.join(".");
  if (field !== undefined)
    return { kind: "damaged", cause: field ? `its field ${field} is not valid` : "it is no lock" };
  // The value as it was written, so that a lock's digest does not depend on the release that reads it.
  const lock = value as Lock;
  const broken = [lock.contract, ...lock.amendments].findIndex(
    (_, count) => !contractSchema.safeParse(contractAfter(lock, count)).success,
  );
  if (broken < 0) return { kind: "lock", lock };
  return { kind: "damaged", cause: `its field ${broken === 0 ? "contract" : `amendments.${broken - 1}`} is not valid` };
}
