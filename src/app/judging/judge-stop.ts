import type { Stop } from "../../hosts/stop.ts";
import { currentContract } from "../../lock/lock.ts";
import { QUESTIONS } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import type { Verdict, VerdictFinding } from "../../policy/schema.ts";
import { sha256 } from "../../repo/digest.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { renderQuestion, renderReason, renderRelease, renderStale, renderUncounted } from "../../report/reason.ts";
import { askedQuestions, courses, lastStops, readBlock } from "../../state/history.ts";
import type { KnownGoal } from "../goals/known-goals.ts";
import { type TrustOptions, withTrust } from "../goals/trust.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import type { Session } from "../session.ts";
import { currentWork } from "../tree/survey.ts";
import { conclude } from "./conclude.ts";
import { idOf } from "./cycle.ts";
import { type JudgeAllOptions, judgeAll } from "./judge-all.ts";

/** Either the worker is sent back with a reason, or it may stop, perhaps with a message for the owner. */
export type Answer = { reason: string } | { reason: null; message: string | null };

export interface StopOptions extends JudgeAllOptions, TrustOptions {
  /** Hears the verdict behind an answer, if one was reached. */
  onVerdict?(verdict: Verdict): void;
}

/** The twin of a call comes at once. A model that repeats itself word for word takes longer. */
const TWIN_WINDOW_MS = 10_000;
const MOST_UNCOUNTED_BLOCKS = 3;
const SILENT_LEAVE: Answer = { reason: null, message: null };

export async function judgeStop(session: Session, all: KnownGoal[], stop: Stop, options: StopOptions): Promise<Answer> {
  const released = all.filter((goal) => isReleased(session, goal));
  const goals = all.filter((goal) => !released.includes(goal));
  const answer =
    goals.length > 0 ? await inWorkTreeTurn(session, () => judgeOnce(session, goals, stop, options)) : SILENT_LEAVE;
  if (answer.reason !== null) return answer;

  const stale = await newlyStale(session, released);
  const messages = [answer.message, stale.length > 0 && renderStale(stale)];
  return { reason: null, message: messages.filter(Boolean).join("\n") || null };
}

/** The second call for one stop gets the answer of the first. */
async function judgeOnce(session: Session, goals: KnownGoal[], stop: Stop, options: StopOptions): Promise<Answer> {
  const { store } = session;
  const key = sha256(stop.session ?? "").slice(0, 16);
  const last = lastStops.read(store, key);
  const id = stop.id && sha256(JSON.stringify([stop.id, await stateOf(session, goals)]));
  if (id && last?.id === id && Date.now() - last.atMs < TWIN_WINDOW_MS) {
    lastStops.write(store, key, { ...last, id: null });
    return last.reason === null ? SILENT_LEAVE : { reason: last.reason };
  }

  const judgements = await judgeAll(session, await withTrust(session, goals, options), { ...options, loop: true });
  const verdict = conclude(session, judgements);
  options.onVerdict?.(verdict);
  // While one goal is unfinished, the work on it can still break another.
  if (verdict.verdict === "done") for (const goal of goals) release(session, goal, judgements);

  // Caps end a loop only where cycles can be counted. Anywhere else, this has to.
  const reason = verdict.next === "continue" ? renderReason(verdict) : questionFor(session, goals, verdict);
  const isCounted = judgements.every(({ budget }) => budget !== null);
  const blocksWithoutCycle = reason === null || isCounted ? 0 : (last?.blocksWithoutCycle ?? 0) + 1;
  const isKept = lastStops.write(store, key, { id, atMs: Date.now(), reason, blocksWithoutCycle });
  const mayBlock = isKept ? blocksWithoutCycle <= MOST_UNCOUNTED_BLOCKS : !stop.wasBlocked;
  if (reason === null) return { reason, message: renderRelease(verdict) };
  return mayBlock ? { reason } : { reason: null, message: renderUncounted(verdict) };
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

/** After the hook's own done it no longer blocks, unless the goal has been amended since. */
function isReleased({ store }: Session, goal: KnownGoal): boolean {
  const id = idOf(goal);
  const release = id === null ? null : courses.read(store, id).release;
  return release !== null && release.amendments === (goal.lock?.amendments.length ?? release.amendments);
}

function release({ store }: Session, { path, lock }: KnownGoal, judgements: Judgement[]): void {
  const work = judgements.find(({ goal }) => goal === path)?.work;
  if (!lock || !work) return;
  const release = { tree: work.treeDigest, amendments: lock.amendments.length, isStaleKnown: false };
  courses.write(store, lock.id, { ...courses.read(store, lock.id), release });
}

/** The released goals whose tree has changed since, each told of only once. */
async function newlyStale(session: Session, released: KnownGoal[]): Promise<string[]> {
  const stale: string[] = [];
  for (const goal of released) {
    const course = goal.lock && courses.read(session.store, goal.lock.id);
    if (!goal.lock || !course?.release || course.release.isStaleKnown) continue;
    if ((await currentWork(session, goal))?.treeDigest === course.release.tree) continue;
    courses.write(session.store, goal.lock.id, { ...course, release: { ...course.release, isStaleKnown: true } });
    stale.push(goal.path);
  }
  return stale;
}
