import { randomBytes } from "node:crypto";
import { UserError } from "../errors.ts";
import type { Goal } from "../goal/types.ts";
import { shortDeadlines } from "../hosts/deadlines.ts";
import { warningsFor } from "../lint/grade.ts";
import { looksLikeServer } from "../lint/servers.ts";
import { withExpectationsRead } from "../lock/expectations.ts";
import { checksOf, checksTimeMs, LOCK_VERSION, lockPathOf } from "../lock/lock.ts";
import { type Texts, textsOf } from "../lock/reading.ts";
import type { Lock, Reading } from "../lock/schema.ts";
import { startFilesFor } from "../lock/start-files.ts";
import { CannotJudge, EFFECTS, type Finding } from "../policy/findings.ts";
import {
  baselineFindings,
  emptyFrozenEntries,
  greenAtStart,
  isProvedByNothing,
  rewrittenFrozenFiles,
  unknownRunners,
  type Waivers,
} from "../policy/freezing.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { localIgnoreRules } from "../repo/ignore-rules.ts";
import { diffCommits } from "../repo/objects.ts";
import { withScratch } from "../repo/scratch.ts";
import { type FreezeAttempt, lintFindings, toFreezeResult } from "../report/freeze-result.ts";
import type { FreezeResult } from "../report/views.ts";
import { keepTexts } from "../state/texts.ts";
import { isOpen, knownGoals } from "./goals/known-goals.ts";
import { locateGoal } from "./goals/locate.ts";
import { checksTrippedBy } from "./goals/lock-effects.ts";
import { locksOnDisk } from "./goals/lock-files.ts";
import { withProjectChecks } from "./goals/project-checks.ts";
import { readGoal } from "./goals/read-goal.ts";
import { inTurn, saveLock } from "./goals/save-lock.ts";
import { stateWarnings } from "./judging/conclude.ts";
import { runBaseline } from "./runs/baseline.ts";
import { rememberEnvironment } from "./runs/environment.ts";
import { withExecutor } from "./runs/executor.ts";
import { withSetup } from "./runs/setup.ts";
import { inWorkTreeTurn } from "./runs/turn.ts";
import { type CommonOptions, openSession, type Session } from "./session.ts";
import { keepOriginals, protect } from "./tree/contract.ts";
import { describeStart } from "./tree/starting-point.ts";
import { scannerFor } from "./tree/survey.ts";

const SERVER_IN_SETUP_MS = 15_000;

export interface FreezeOptions extends CommonOptions, Waivers {}

interface Attempt {
  goal: Goal;
  reading: Reading;
  texts: Texts;
  scratch: string;
  /** What stood in the lock's place when the freeze began. */
  earlier: string | null;
}

/** Runs every criterion once, and locks what done means. A refusal is a result; bad input is a UserError. */
export async function freeze(options: FreezeOptions = {}): Promise<FreezeResult> {
  return freezeIn(openSession(options), options);
}

export async function freezeIn(session: Session, options: FreezeOptions): Promise<FreezeResult> {
  const files = diskFiles(session.repository.root);
  const { goal: written, reading } = await readGoal(files, await goalToFreeze(session, options.goal));
  const { goal, commands } = withProjectChecks(written, session.repository.root);
  const texts = textsOf(files, reading.files);
  const earlier = await locksOnDisk(session.repository)(lockPathOf(goal.path));
  const refusal = await earlyRefusal(session, goal);
  const attempt = refusal
    ? { lock: null, outcomes: new Map(), scripts: [], findings: [refusal] }
    : await inWorkTreeTurn(session, () =>
        withScratch((scratch) => tryToFreeze(session, { goal, reading, texts, scratch, earlier }, options)),
      ).catch(asRefusal);

  const nearMisses = goal.nearMisses.map(({ file, ...miss }): Finding => ({ kind: "near-miss", path: file, ...miss }));
  const findings = [
    ...attempt.findings,
    ...(commands.length > 0 ? [{ kind: "project-checks", commands } as const] : []),
    ...nearMisses,
    ...lintFindings(warningsFor(goal, files)),
    ...stateWarnings(session),
  ];
  return toFreezeResult(goal, { ...attempt, findings });
}

function asRefusal(error: unknown): FreezeAttempt {
  if (!(error instanceof CannotJudge)) throw error;
  return { lock: null, outcomes: new Map(), scripts: [], findings: [error.finding] };
}

async function goalToFreeze({ cwd, repository }: Session, named: string | undefined): Promise<string> {
  const { root, path } = locateGoal(cwd, named);
  if (root === repository.root) return path;
  throw new UserError(`${named} is outside the repository.`, "Run goalcheck in the repository that holds the goal.");
}

async function earlyRefusal(session: Session, { path, terms }: Goal): Promise<Finding | null> {
  const [existing] = (await knownGoals(session, { named: path })).filter(isOpen);
  if (existing) return { kind: "already-frozen", path: lockPathOf(path), isIntact: existing.findings.length === 0 };
  return checksOf(terms).length === 0 ? { kind: "nothing-to-run", path } : null;
}

async function tryToFreeze(
  session: Session,
  { goal, reading, texts, scratch, earlier }: Attempt,
  waivers: Waivers,
): Promise<FreezeAttempt> {
  const { repository } = session;
  const { terms } = goal;
  const [start, localIgnore] = await Promise.all([describeStart(repository), localIgnoreRules(repository)]);
  const ignored = [...localIgnore, ...start.ignore];
  const { ignoresRunBit } = start;
  const scan = await scannerFor(session, start.base, { ignored, ignoresRunBit, watched: [], probes: [] }, scratch);
  const before = await scan();
  rememberEnvironment(session, terms.folder);
  const { result: run, findings: failures } = await withExecutor(
    session,
    { terms, baselines: {} },
    scratch,
    (executor) => withSetup(executor, terms, () => runBaseline(session, executor, goal), setupTimeout),
  );
  if (!run || failures.length > 0) return { lock: null, outcomes: new Map(), scripts: [], findings: failures };

  const after = await scan();
  const made = new Set(
    [...after.touched].filter((path) => after.differences.get(path)?.base === null && !before.differences.has(path)),
  );
  const draft = {
    ...run,
    goal: goal.path,
    terms,
    base: start.base,
    ignored,
    ignoresRunBit,
    snapshot: after,
    outputs: made,
    scratch,
  };
  const { protection, snapshot, scripts } = await protect(session, draft);

  // While a server does not start there is work to do, whatever else passes.
  const green = run.serverFindings.length > 0 ? [] : greenAtStart(goal, run.outcomes);
  const findings = [
    ...(waivers.allowGreen ? [] : green),
    ...baselineFindings(run.outcomes, protection, waivers),
    ...run.serverFindings,
    ...unknownRunners(run.outcomes, protection, diskFiles(repository.root)),
    ...emptyFrozenEntries(goal, protection),
    ...rewrittenFrozenFiles(before, after, protection),
  ];
  if (findings.some(({ kind }) => EFFECTS[kind] === "refusal")) return { ...run, lock: null, scripts, findings };

  const committed =
    start.commit && start.commit !== start.base ? await diffCommits(repository, start.base, start.commit) : [];
  const { startFiles, outputs, uncommitted } = startFilesFor({
    goal: goal.path,
    snapshot,
    committed,
    touched: after.touched,
    made,
    protection,
  });
  const lock: Lock = {
    tool: "goalcheck",
    lockVersion: LOCK_VERSION,
    id: randomBytes(8).toString("hex"),
    goal: goal.path,
    frozenAt: new Date().toISOString(),
    allowGreen: waivers.allowGreen || isProvedByNothing(goal, run.outcomes),
    start,
    contract: { terms: withExpectationsRead(terms, []), reading, protection, startFiles },
    baselines: run.baselines,
    outputs,
    amendments: [],
    approvals: [],
    closed: null,
  };
  keepOriginals(session, Object.entries(startFiles), protection);
  const arrival = { isFrozenHere: true, branch: start.branch, worktree: session.store.worktree, localIgnore };
  keepTexts(session.store, reading.digest, texts);
  const isFirst = await inTurn(session, goal.path, async () => {
    if ((await locksOnDisk(repository)(lockPathOf(goal.path))) !== earlier) return false;
    await saveLock(session, lock, arrival);
    return true;
  });
  if (!isFirst) {
    const overtaken: Finding = { kind: "already-frozen", path: lockPathOf(goal.path), isIntact: true };
    return { ...run, lock: null, scripts, findings: [overtaken] };
  }
  const hasEffects = after.touched.size > 0 || terms.setup.length > 0 || terms.serve !== undefined;
  const warnings = [
    ...uncommitted.map((path) => ({ kind: "uncommitted", path }) as const),
    ...(await checksTrippedBy(session, lock, scratch, hasEffects)),
    ...(await shortDeadlines(repository.root, checksTimeMs(lock))),
  ];
  return { ...run, lock, scripts, findings: [...findings, ...warnings] };
}

/** A set-up that is really a server would keep the owner waiting for half an hour. */
function setupTimeout(command: string): number | undefined {
  return looksLikeServer(command) ? SERVER_IN_SETUP_MS : undefined;
}
