import type { Finding } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import type { Verdict } from "../../policy/schema.ts";
import { toVerdict } from "../../report/verdict.ts";
import { lastVerdicts, worktreeKey } from "../../state/history.ts";
import type { KnownGoal } from "../goals/known-goals.ts";
import type { Session } from "../session.ts";

/** Keeps a goal's verdict for `status` and `report`. */
export function remember({ store }: Session, { lock }: KnownGoal, judgement: Judgement): void {
  if (!lock) return;
  const last = { at: new Date().toISOString(), verdict: toVerdict([judgement]) };
  lastVerdicts.write(store, worktreeKey(store, lock.id), last);
}

export function stateWarnings({ store }: Session): Finding[] {
  return store.isDegraded ? [{ kind: "state-unwritable", folder: store.home }] : [];
}

export function conclude(session: Session, judgements: Judgement[], general: Finding[] = []): Verdict {
  return toVerdict(judgements, [...general, ...stateWarnings(session)]);
}
