import type { Stop } from "../../hosts/stop.ts";
import { currentContract } from "../../lock/lock.ts";
import { decideOnAll } from "../../policy/decide.ts";
import { QUESTIONS } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import type { Verdict, VerdictFinding } from "../../policy/schema.ts";
import { sha256 } from "../../repo/digest.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import {
  renderPause,
  renderQuestion,
  renderReason,
  renderRelease,
  renderStale,
  renderUncounted,
} from "../../report/reason.ts";
import { askedQuestions, lastStops, readBlock, sessionKey } from "../../state/history.ts";
import { type KnownGoal, withLocks } from "../goals/known-goals.ts";
import { type TrustOptions, withTrust } from "../goals/trust.ts";
import type { HookGoals } from "../hook.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import type { Session } from "../session.ts";
import { currentWork } from "../tree/survey.ts";
import { judgeAfterDone, newlyStale, release, releaseOf } from "./after-done.ts";
import { type Answer, firstBlock, leave } from "./answer.ts";
import { conclude } from "./conclude.ts";
import { idOf } from "./cycle.ts";
import { type JudgeAllOptions, judgeAll } from "./judge-all.ts";

export interface StopOptions extends JudgeAllOptions, TrustOptions {
  /** Hears the verdict behind an answer, if one was reached. */
  onVerdict?(verdict: Verdict): void;
}

/** The twin of a call comes at once. A model that repeats itself word for word takes longer. */
const TWIN_WINDOW_MS = 10_000;
const MOST_UNCOUNTED_BLOCKS = 3;

/** Answers a stop for one repository's open goals. */
export async function judgeStop(
  session: Session,
  { applying, others }: HookGoals,
  stop: Stop,
  options: StopOptions,
): Promise<Answer> {
  const hasOwnGoal = applying.some((goal) => !releaseOf(session, goal));
  if (stop.occasion === "plan" || stop.occasion === "wait") return leave(hasOwnGoal && renderPause(stop.occasion));
  return firstBlock([
    async () =>
      applying.length > 0 ? inWorkTreeTurn(session, () => judgeOnce(session, applying, stop, options)) : leave(),
    async () =>
      others.length > 0 ? (await import("./pass-over.ts")).passOver(session, others, stop, hasOwnGoal) : leave(),
  ]);
}

/** The second call for one stop gets the answer of the first. */
async function judgeOnce(session: Session, goals: KnownGoal[], stop: Stop, options: StopOptions): Promise<Answer> {
  const { store } = session;
  const key = sessionKey(stop.session);
  const last = lastStops.read(store, key);
  const id = stop.id && sha256(JSON.stringify([stop.id, await stateOf(session, goals)]));
  if (id && last?.id === id && Date.now() - last.atMs < TWIN_WINDOW_MS) {
    lastStops.write(store, key, { ...last, id: null });
    return last.reason === null ? leave() : { reason: last.reason };
  }

  const judgements = await judgeEach(session, goals, options);
  const news = (): string => renderStale(newlyStale(session, withLocks(goals)));
  if (judgements.length === 0) return leave(news());
  const verdict = conclude(session, judgements);
  options.onVerdict?.(verdict);

  // Caps end a loop only where cycles can be counted. Anywhere else, this has to.
  const reason = verdict.next === "continue" ? renderReason(verdict) : questionFor(session, goals, verdict);
  const isCounted = judgements.every(({ budget }) => budget !== null);
  const blocksWithoutCycle = reason === null || isCounted ? 0 : (last?.blocksWithoutCycle ?? 0) + 1;
  const isKept = lastStops.write(store, key, { id, atMs: Date.now(), reason, blocksWithoutCycle });
  const mayBlock = isKept ? blocksWithoutCycle <= MOST_UNCOUNTED_BLOCKS : !stop.wasBlocked;
  if (reason === null) return leave(renderRelease(verdict), news());
  return mayBlock ? { reason } : leave(renderUncounted(verdict), news());
}

/** Of the goals that were done before, only those that are broken have a judgement. */
async function judgeEach(session: Session, goals: KnownGoal[], options: StopOptions): Promise<Judgement[]> {
  const trusted = await withTrust(session, goals, options);
  const open = trusted.filter((goal) => !releaseOf(session, goal));
  const judgements = await judgeAll(session, open, { ...options, loop: true });
  for (const goal of withLocks(trusted).filter((one) => !open.includes(one))) {
    const broken = await judgeAfterDone(session, goal, options.base);
    if (broken) judgements.push(broken);
  }
  // While one goal is unfinished, the work on it can still break another.
  if (decideOnAll(judgements) === "done") {
    for (const [index, goal] of open.entries()) await release(session, goal, judgements[index]?.work ?? null);
  }
  return judgements;
}

/** What waits for the owner is first put to the worker, unless that has been done or could not be remembered. */
function questionFor({ store }: Session, goals: KnownGoal[], verdict: Verdict): string | null {
  if (verdict.findings.some(({ kind }) => kind === "blocked") || verdict.verdict !== "needs-human") return null;
  const keyOf = ({ path, message }: VerdictFinding): string => sha256(`${path}\0${message}`).slice(0, 16);
  const unasked = goals.flatMap((goal) => {
    const id = idOf(goal) ?? "";
    const earlier = askedQuestions.read(store, id);
    const own = verdict.findings.filter(
      (one) => one.goal === goal.path && QUESTIONS.includes(one.kind) && !earlier.includes(keyOf(one)),
    );
    return own.length > 0 && askedQuestions.write(store, id, [...earlier, ...own.map(keyOf)]) ? own : [];
  });
  return unasked.length > 0 ? renderQuestion(verdict, unasked) : null;
}

/** What a worker can change between two stops. A call that finds any of it changed is no twin, whatever its payload. */
async function stateOf(session: Session, goals: KnownGoal[]): Promise<unknown[]> {
  const files = diskFiles(session.repository.root);
  const states: unknown[] = [];
  for (const goal of goals) {
    const sources = goal.lock ? currentContract(goal.lock).reading.files : [];
    const texts = sources.map((path) => sha256(files.read(path) ?? ""));
    const work = await currentWork(session, goal);
    states.push([goal.digest, goal.findings, texts, work?.treeDigest, readBlock(session.store, idOf(goal) ?? "")]);
  }
  return states;
}
