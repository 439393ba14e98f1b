import { UserError } from "../../errors.ts";
import type { Stop } from "../../hosts/stop.ts";
import { QUESTIONS } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { countCycle, NEW_COURSE } from "../../policy/loop.ts";
import type { Verdict } from "../../policy/schema.ts";
import { sha256 } from "../../repo/digest.ts";
import { renderQuestion, renderReason, renderRelease, renderUncounted, renderUnguarded } from "../../report/reason.ts";
import type { Watch } from "../../state/guarding.ts";
import { type Answer, leave } from "../judging/answer.ts";
import { conclude } from "../judging/conclude.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import type { Session } from "../session.ts";
import { findBase } from "./base.ts";
import { checksAffectedBy } from "./documents.ts";
import { type GuardRequest, judgePlan } from "./judge.ts";
import { lookAt } from "./look.ts";
import { planFor } from "./plan.ts";
import { newWatch, readWatch, watchFromStop, writeWatch } from "./watch.ts";

export interface GuardStopOptions extends GuardRequest {
  onVerdict?(verdict: Verdict): void;
}

/** Mending what one turn broke is a short job. A goal's budget would keep a stuck agent for hours. */
const CAPS = { iterations: 10, stall: null, timeMs: null, memoryBytes: null, timeoutMs: null };

/** Answers a stop at which no goal applies. */
export function guardStop(session: Session, stop: Stop, options: GuardStopOptions): Promise<Answer> {
  return inWorkTreeTurn(session, async () => {
    let watch = readWatch(session, stop.session);
    try {
      watch ??= await watchFromStop(session);
      return await answer(session, stop, watch, options);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      watch ??= newWatch(null, null);
      // The agent can do nothing about it, and the owner need hear it only once.
      const key = keyOf(error.message);
      writeWatch(session, stop.session, { ...watch, told: [...new Set([...watch.told, key])] });
      return leave(!watch.told.includes(key) && renderUnguarded(error));
    }
  });
}

async function answer(session: Session, stop: Stop, watch: Watch, options: GuardStopOptions): Promise<Answer> {
  const keep = (news: Partial<Watch>): boolean => writeWatch(session, stop.session, { ...watch, ...news });
  const look = await lookAt(session, await findBase(session, { ref: options.base, sessionStart: watch.start }));
  const { changes } = look.work;
  const settled = watch.settled ?? {};
  const ofTurn = Object.keys({ ...settled, ...changes }).filter((path) => settled[path] !== changes[path]);
  const released = { settled: changes, course: null };
  const plan = ofTurn.length > 0 && look.changes.length > 0 ? await planFor(session, look, options) : null;
  if (!plan || (await checksAffectedBy(session, ofTurn, plan.checks)).length === 0) {
    keep(released);
    return leave();
  }

  const startMs = Date.now();
  const seen = await judgePlan(session, plan);
  const { course, judgement } = countCycle(watch.course ?? NEW_COURSE, seen, {
    // A second try shows whether the agent could mend a hang. A suite that is just slow stays so.
    caps: isOutOfTime(seen) ? { ...CAPS, stall: 1 } : CAPS,
    contract: "guard",
    block: null,
    calledMs: session.openedMs,
    startMs,
    nowMs: Date.now(),
  });
  const verdict = conclude(session, [judgement]);
  options.onVerdict?.(verdict);
  if (verdict.next === "continue")
    return keep({ course }) || !stop.wasBlocked ? { reason: renderReason(verdict) } : leave(renderUncounted(verdict));

  const isNew = (text: string): boolean => !watch.told.includes(keyOf(text));
  const open = verdict.verdict === "needs-human" ? verdict.findings.filter(({ kind }) => QUESTIONS.includes(kind)) : [];
  const questions = open.filter(({ path, message }) => isNew(`${path} ${message}`));
  const asked = questions.map(({ path, message }) => keyOf(`${path} ${message}`));
  if (asked.length > 0 && keep({ course, told: [...watch.told, ...asked] }))
    return { reason: renderQuestion(verdict, questions) };

  const isError = verdict.verdict === "error";
  keep({
    ...released,
    settled: seen.work?.changes ?? changes,
    told: isError ? [...watch.told, keyOf(verdict.summary)] : watch.told,
  });
  return leave((!isError || isNew(verdict.summary)) && renderRelease(verdict));
}

function isOutOfTime({ findings }: Judgement): boolean {
  return findings.some(({ kind }) => kind === "out-of-time");
}

function keyOf(text: string): string {
  return sha256(text).slice(0, 16);
}
