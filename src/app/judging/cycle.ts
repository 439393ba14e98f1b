import type { Caps } from "../../goal/types.ts";
import { approvedAmendments, contractAfter } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import type { Finding } from "../../policy/findings.ts";
import type { Judgement, Passing } from "../../policy/judgement.ts";
import { type Course, countCycle } from "../../policy/loop.ts";
import { courses, readBlock } from "../../state/history.ts";
import type { KnownGoal } from "../goals/known-goals.ts";
import type { Session } from "../session.ts";
import { type JudgeOptions, judgeGoal } from "./judge.ts";

/** The key of a goal's history; null when not even its seal is known. */
export function idOf({ lock, seal }: KnownGoal): string | null {
  return lock?.id ?? seal?.id ?? null;
}

/** The budget is the owner's to give, so an amendment moves the caps only once it is approved. */
export function approvedCaps(lock: Lock): Caps {
  return contractAfter(lock, approvedAmendments(lock)).terms.caps;
}

export function ratchetOf({ ratchets }: Course, { lock }: KnownGoal): Record<string, Passing> {
  return ratchets[contractName(lock)] ?? {};
}

/** Judges a goal as one cycle of a loop, and applies its caps. */
export async function judgeCycle(session: Session, goal: KnownGoal, options: JudgeOptions): Promise<Judgement> {
  const { store } = session;
  const id = idOf(goal);
  const startMs = Date.now();
  const ratchet = id === null ? {} : ratchetOf(courses.read(store, id), goal);
  const seen = await judgeGoal(
    session,
    { ...goal, findings: goal.findings.map((one) => inLoop(one, goal)) },
    { ...options, ratchet, isLoop: true },
  );
  return asCycle(session, goal, seen, startMs);
}

/** Counts what was seen since `startMs` as one cycle, and applies the goal's caps to it. */
export function asCycle({ store, openedMs }: Session, goal: KnownGoal, seen: Judgement, startMs: number): Judgement {
  const id = idOf(goal);
  if (id === null) return seen;
  const { course, judgement } = countCycle(courses.read(store, id), seen, {
    caps: goal.lock ? approvedCaps(goal.lock) : undefined,
    contract: contractName(goal.lock),
    block: readBlock(store, id),
    calledMs: openedMs,
    startMs,
    nowMs: Date.now(),
  });
  courses.write(store, id, course);
  return judgement;
}

function contractName(lock: Lock | null): string {
  return lock?.amendments.at(-1)?.at ?? "frozen";
}

/** An error ends a loop. A sealed lock that turns into a newer format while the worker has it is no reason to. */
function inLoop(finding: Finding, { seal }: KnownGoal): Finding {
  if (finding.kind !== "lock-too-new" || !seal) return finding;
  return { kind: "lock-changed", path: finding.path, copy: null, cause: `it now claims format ${finding.version}` };
}
