import { LOCK_VERSION } from "./lock.ts";
import { type Lock, lockSchema } from "./schema.ts";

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
  return { kind: "lock", lock: value as Lock };
}
