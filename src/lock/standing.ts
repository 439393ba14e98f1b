import { UserError } from "../errors.ts";
import type { Finding } from "../policy/findings.ts";
import type { Trust } from "../policy/schema.ts";
import { lockPathOf } from "./lock.ts";
import type { ParsedLock } from "./parse.ts";

/** How far a goal's lock can be relied on. */
export interface Standing {
  /** The goal's. */
  path: string;
  digest: string | null;
  trust: Trust;
  /** What is wrong with the lock's file. */
  findings: Finding[];
}

const PIN = /^(?:sha256:)?([0-9a-f]{12,64})$/i;

/** What is wrong with a file that holds something other than the lock that is due. `copy` is the sealed one's file. */
export function faultOf(path: string, found: ParsedLock | null, copy: string | null): Finding {
  if (found?.kind === "too-new") return { kind: "lock-too-new", path, version: found.version };
  const cause = found?.kind === "damaged" ? found.cause : "it is not the lock that was frozen";
  return { kind: "lock-changed", path, copy, cause };
}

export function matchesPin({ digest }: Standing, pin: string): boolean {
  const digits = PIN.exec(pin)?.[1]?.toLowerCase();
  if (digits) return digest?.startsWith(digits) ?? false;
  throw new UserError(`--pin takes a lock's digest, and ${pin} is none.`, "`goalcheck freeze` prints it.");
}

export function withPin<Goal extends Standing>(goals: Goal[], pin: string | undefined): Goal[] {
  if (pin === undefined) return goals;
  if (goals.some((goal) => matchesPin(goal, pin))) {
    return goals.map((goal) => (matchesPin(goal, pin) ? { ...goal, trust: "pinned" } : goal));
  }
  return goals.map((goal) => {
    const mismatch: Finding = { kind: "pin-mismatch", path: lockPathOf(goal.path), pinned: pin, found: goal.digest };
    return { ...goal, findings: [...goal.findings, mismatch] };
  });
}
