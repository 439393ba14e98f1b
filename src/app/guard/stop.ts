import { UserError } from "../../errors.ts";
import type { Stop } from "../../hosts/stop.ts";
import { QUESTIONS } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { countCycle, NEW_COURSE } from "../../policy/loop.ts";
import type { Verdict, VerdictFinding } from "../../policy/schema.ts";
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
      const key = keyOf({ message: error.message });
      writeWatch(session, stop.session, { ...watch, told: [...new Set([...watch.told, key])] });
      return leave(!watch.told.includes(key) && renderUnguarded(error));
    }
  });
}

async function answer(session: Session, stop: Stop, watch: Watch, options: GuardStopOptions): Promise<Answer> {
  const keep = (news: Partial<Watch>): boolean => writeWatch(session, stop.session, { ...watch, ...news });
  const look = await lookAt(
    session,
    await findBase(session, { ref: options.base, sessionStart: watch.start, mainAtStart: watch.mainAtStart }),
  );
  const { changes } = look.work;
  const settled = watch.settled ?? {};
  const ofTurn = Object.keys({ ...settled, ...changes }).filter((path) => settled[path] !== changes[path]);
  const plan = ofTurn.length > 0 && look.changes.length > 0 ? await planFor(session, look, options) : null;
  if (!plan || (await checksAffectedBy(session, ofTurn, plan.checks)).length === 0) {
    keep({ settled: changes, course: null });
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

  const isNew = (key: string): boolean => !watch.told.includes(key);
  const questions = questionsIn(verdict).filter((finding) => isNew(keyOf(finding)));
  if (questions.length > 0 && keep({ course, told: [...watch.told, ...questions.map(keyOf)] }))
    return { reason: renderQuestion(verdict, questions) };

  const errors = verdict.findings.filter((finding) => finding.verdict === "error").map(keyOf);
  keep({ settled: seen.work?.changes ?? changes, course: null, told: [...watch.told, ...errors.filter(isNew)] });
  return leave((verdict.verdict !== "error" || errors.some(isNew)) && renderRelease(verdict));
}

function questionsIn({ verdict, findings }: Verdict): VerdictFinding[] {
  return verdict === "needs-human" ? findings.filter(({ kind }) => QUESTIONS.includes(kind)) : [];
}

function isOutOfTime({ findings }: Judgement): boolean {
  return findings.some(({ kind }) => kind === "out-of-time");
}

/** An error's message may quote output that differs from run to run, so its check stands for it. */
function keyOf({ path, message, verdict, criterion }: Partial<VerdictFinding>): string {
  return sha256(JSON.stringify([path, (verdict === "error" && criterion) || message])).slice(0, 16);
}
