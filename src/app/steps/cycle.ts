import { courses, readBlock } from "../../state/history.ts";
import type { Finding } from "../../verdict/findings.ts";
import type { Judgement } from "../../verdict/judgement.ts";
import { countCycle } from "../../verdict/loop.ts";
import { type JudgeOptions, judgeGoal } from "./judge.ts";
import type { KnownGoal } from "./known-goals.ts";
import type { Session } from "./session.ts";

/** The key of a goal's history; null when not even its seal is known. */
export function idOf({ lock, seal }: KnownGoal): string | null {
  return lock?.id ?? seal?.id ?? null;
}

/** Judges a goal as one cycle of a loop, and applies its caps. */
export async function judgeCycle(session: Session, goal: KnownGoal, options: JudgeOptions): Promise<Judgement> {
  const { store } = session;
  const id = idOf(goal);
  const startMs = Date.now();
  const ratchet = id === null ? {} : courses.read(store, id).ratchet;
  const seen = await judgeGoal(
    session,
    { ...goal, findings: goal.findings.map((one) => inLoop(one, goal)) },
    { ...options, ratchet, isLoop: true },
  );
  if (id === null) return seen;

  const nowMs = Date.now();
  const { course, judgement } = countCycle(courses.read(store, id), seen, {
    block: readBlock(store, id),
    nowMs,
    checkMs: nowMs - startMs,
  });
  courses.write(store, id, course);
  return judgement;
}

/** An error ends a loop. A sealed lock that turns into a newer format while the worker has it is no reason to. */
function inLoop(finding: Finding, { seal }: KnownGoal): Finding {
  if (finding.kind !== "lock-too-new" || !seal) return finding;
  return { kind: "lock-changed", path: finding.path, copy: null, cause: `it now claims format ${finding.version}` };
}
