import type { Caps } from "../goal/types.ts";
import type { FileId } from "../repo/identity.ts";
import { asksForMoreWork, decide } from "./decide.ts";
import type { Finding } from "./findings.ts";
import type { Judgement, Passing } from "./judgement.ts";
import type { Budget, VerdictName } from "./schema.ts";

const DEFAULT_ITERATIONS = 50;
/** Cycles without progress: on one tree, and in all. */
const DEFAULT_IDLE = 3;
const DEFAULT_STALL = 10;
const CYCLES_KEPT = 500;
const PATHS_KEPT = 50;

export interface Cycle {
  /** ISO time at which the cycle's check ended. */
  at: string;
  verdict: VerdictName;
  checkMs: number;
  criteriaPassed: number;
  criteriaTotal: number;
  testsPassed: number | null;
  madeProgress: boolean;
  /** The paths that differ from the cycle before: the first 50, and how many there were. */
  changed: string[];
  changedCount: number;
}

export interface Block {
  at: string;
  reason: string;
}

/** How a goal has fared over the cycles of a loop. */
export interface Course {
  cycles: Cycle[];
  /** When the budget was last renewed, and what has been used since. */
  renewedAt: string | null;
  iterations: number;
  /** The cycles in a row without progress, and how many at their end have not changed the tree either. */
  stall: number;
  idle: number;
  clockStartMs: number | null;
  best: Record<string, number>;
  /** By contract, then by check: what has passed in an earlier cycle and may not quietly go. */
  ratchets: Record<string, Record<string, Passing>>;
  changes: Record<string, FileId | null>;
  /** The block that a cycle has reported, and the tree at the time. Once the work goes on, it is over. */
  seenBlock: { at: string; tree: string | null; isOver: boolean } | null;
  /** The stop hook's own done. */
  release: Release | null;
}

export interface Release {
  /** The last tree in which the hook found nothing broken. */
  tree: string;
  amendments: number;
  /** The tree has changed since the done, and the owner has been told so. */
  isStale?: boolean;
  isStaleKnown: boolean;
  /** Later work has broken the goal, and has not mended it yet. */
  isBroken?: boolean;
  /** Where HEAD stood at the done. The first release did not note it. */
  head?: { branch: string | null; commit: string | null };
}

/** What a cycle is counted under. */
export interface Circumstances {
  caps: Caps | undefined;
  /** Names the contract in force. Each has its own ratchet, so a withdrawn amendment leaves the old one standing. */
  contract: string;
  block: Block | null;
  /** When the cycle was asked for, and when its turn came. */
  calledMs: number;
  startMs: number;
  nowMs: number;
}

export const NEW_COURSE: Course = {
  cycles: [],
  renewedAt: null,
  iterations: 0,
  stall: 0,
  idle: 0,
  clockStartMs: null,
  best: {},
  ratchets: {},
  changes: {},
  seenBlock: null,
  release: null,
};

export function renew(course: Course, at: string): Course {
  return { ...course, renewedAt: at, iterations: 0, stall: 0, idle: 0, clockStartMs: null };
}

/** Mending what was broken after a done is new work, with a budget of its own. */
export function reopened(course: Course, release: Release): Course {
  if (release.isBroken) return course;
  const renewed = renew(course, course.cycles.at(-1)?.at ?? "");
  return { ...renewed, best: {}, release: { ...release, isBroken: true } };
}

export function budgetOf(course: Course, caps: Caps | undefined, nowMs: number): Budget {
  return {
    iterations: { used: course.iterations, cap: caps?.iterations ?? DEFAULT_ITERATIONS },
    timeMs: { used: Math.max(0, Math.round(nowMs - (course.clockStartMs ?? nowMs))), cap: caps?.timeMs ?? null },
    stall: stallMeter(course, caps?.stall ?? null),
  };
}

/** With no cap in the goal there are two, and the meter shows the one that the loop is heading for. */
function stallMeter({ stall, idle }: Course, cap: number | null): Budget["stall"] {
  if (cap !== null) return { used: stall, cap };
  const isIdling = (idle > 0 || stall === 0) && DEFAULT_IDLE - idle <= DEFAULT_STALL - stall;
  return isIdling ? { used: idle, cap: DEFAULT_IDLE } : { used: stall, cap: DEFAULT_STALL };
}

export function spentCaps({ iterations, timeMs, stall }: Budget): Finding[] {
  const meters = [["iterations", iterations] as const, ["time", timeMs] as const, ["stall", stall] as const];
  return meters.flatMap(([cap, meter]) =>
    meter.cap !== null && meter.used >= meter.cap ? [{ kind: "cap-spent", cap, limit: meter.cap }] : [],
  );
}

export function isBlockInForce(block: Block, course: Course, tree: string | null): boolean {
  if (course.renewedAt !== null && course.renewedAt >= block.at) return false;
  const seen = course.seenBlock;
  return seen?.at !== block.at || (!seen.isOver && seen.tree === tree);
}

/** Counts one cycle. Where the verdict asks for more work, a block or a spent cap takes its place. */
export function countCycle(
  before: Course,
  seen: Judgement,
  circumstances: Circumstances,
): { course: Course; judgement: Judgement } {
  const { calledMs, startMs, nowMs } = circumstances;
  const changes = seen.work?.changes ?? before.changes;
  const changed = Object.keys({ ...before.changes, ...changes }).filter(
    (path) => before.changes[path] !== changes[path],
  );
  // Calls that overlap on one tree, as two hooks of one stop do, are one cycle.
  const lastEndMs = Date.parse(before.cycles.at(-1)?.at ?? "");
  if (changed.length === 0 && calledMs < lastEndMs && lastEndMs <= nowMs) {
    return { course: before, judgement: withStops(before, seen, circumstances) };
  }

  const { course, madeProgress } = advance({ ...before, changes }, seen, changed, circumstances);
  const judgement = withStops(course, seen, circumstances);
  const timing = { at: new Date(nowMs).toISOString(), checkMs: nowMs - startMs };
  const cycle = { ...describeCycle(judgement, changed), ...timing, madeProgress };
  return { course: { ...course, cycles: [...before.cycles, cycle].slice(-CYCLES_KEPT) }, judgement };
}

function advance(
  before: Course,
  seen: Judgement,
  changed: string[],
  { contract, block, nowMs }: Circumstances,
): { course: Course; madeProgress: boolean } {
  const verdict = decide(seen.criteria, seen.findings);
  // What was reached by lowering the bar is no progress, and sets no mark for honest work to beat.
  const isSound = verdict !== "tampered";
  const scores = isSound ? { ...seen.scores, ...(changed.length > 0 && { ticks: seen.claims?.ticks ?? 0 }) } : {};
  const better = Object.entries(scores).filter(([name, score]) => score > (before.best[name] ?? floorOf(name)));
  const madeProgress = better.length > 0;
  const isStalled = !madeProgress && asksForMoreWork(verdict) && before.iterations > 0;

  // A cycle that could not be judged says nothing about the worker, either way.
  const counted = (count: number, goesOn: boolean): number => (verdict === "error" ? count : goesOn ? count + 1 : 0);

  const tree = seen.work?.treeDigest ?? null;
  const course: Course = {
    ...before,
    iterations: before.iterations + 1,
    stall: counted(before.stall, isStalled),
    idle: counted(before.idle, isStalled && changed.length === 0),
    clockStartMs: before.clockStartMs ?? startOfClock(before, seen, changed, nowMs),
    best: { ...before.best, ...Object.fromEntries(better) },
    ratchets: { ...before.ratchets, [contract]: { ...before.ratchets[contract], ...(isSound && seen.passing) } },
    seenBlock: block && { at: block.at, tree, isOver: !isBlockInForce(block, before, tree) },
  };
  return { course, madeProgress };
}

function withStops(course: Course, seen: Judgement, { caps, block, nowMs }: Circumstances): Judgement {
  const budget = budgetOf(course, caps, nowMs);
  if (!asksForMoreWork(decide(seen.criteria, seen.findings))) return { ...seen, budget };
  const isBlocked = block !== null && isBlockInForce(block, course, seen.work?.treeDigest ?? null);
  const reason = isBlocked ? block.reason : seen.claims?.halt && `the goal's status is ${seen.claims.halt}`;
  const stops: Finding[] = reason ? [{ kind: "blocked", reason }] : spentCaps(budget);
  return { ...seen, budget, findings: [...stops, ...seen.findings] };
}

/** A figure that can be read for the first time is progress; a first look at no ticks is not. */
function floorOf(name: string): number {
  return name === "ticks" ? 0 : Number.NEGATIVE_INFINITY;
}

function startOfClock({ renewedAt }: Course, { work }: Judgement, changed: string[], nowMs: number): number | null {
  if (changed.length === 0) return null;
  return renewedAt === null ? (work?.firstChangeMs ?? nowMs) : nowMs;
}

function describeCycle(
  { criteria, findings }: Judgement,
  changed: string[],
): Omit<Cycle, "at" | "checkMs" | "madeProgress"> {
  const passedByCommand = new Map(criteria.map(({ command, counts }) => [command, counts.passed]));
  const counts = [...passedByCommand.values()].filter((count) => count !== null);
  return {
    verdict: decide(criteria, findings),
    criteriaPassed: criteria.filter(({ result }) => result === "pass").length,
    criteriaTotal: criteria.length,
    testsPassed: counts.length > 0 ? counts.reduce((sum, count) => sum + count) : null,
    changed: changed.sort().slice(0, PATHS_KEPT),
    changedCount: changed.length,
  };
}
