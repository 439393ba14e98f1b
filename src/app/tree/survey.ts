import { join } from "node:path";
import { type Change, changesIn } from "../../lock/changes.ts";
import { currentContract } from "../../lock/lock.ts";
import { isOutput, type Outputs } from "../../lock/outputs.ts";
import type { Lock } from "../../lock/schema.ts";
import { type Demands, isWork } from "../../policy/breaches.ts";
import { CannotJudge, type Finding } from "../../policy/findings.ts";
import type { Work } from "../../policy/judgement.ts";
import { afterClosing, rulesOf } from "../../protect/rules.ts";
import { sha256 } from "../../repo/digest.ts";
import { openScanner, type Scanner, type ScanRules } from "../../repo/scan/index.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { withScratch } from "../../repo/scratch.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { traces, worktreeKey } from "../../state/history.ts";
import { readSeals } from "../../state/seals.ts";
import { CACHES } from "../../tools/index.ts";
import type { KnownGoal, LockedGoal } from "../goals/known-goals.ts";
import type { Session } from "../session.ts";
import { isRunBitIgnored, startOf } from "./starting-point.ts";
import { followMainlines, upstreamOf } from "./upstream.ts";
import { isRelinked } from "./versions.ts";
import { withoutWiring } from "./wiring.ts";

export interface SurveyOptions {
  /** Takes the place of the upstream branch that was recorded at the freeze. */
  baseRef?: string;
  /** The goal was closed earlier on the branch, and the work has gone on. */
  isClosed?: boolean;
  /** There is no goal, so no file is held to the letter. */
  freezesNothing?: boolean;
}

/** One goal's view of the project: what each file should hold, and what it means when it does not. */
export interface Survey extends Demands {
  findings: Finding[];
  ignoresRunBit: boolean;
  /** A private folder that lasts as long as the survey. */
  scratch: string;
  scan: Scanner;
  /** Everything that differs, but for goals, locks and caches. */
  changesIn(snapshot: Snapshot): Change[];
  /** The changes that the worker answers for: not what the checks or `install` wrote. */
  workersOwn(changes: Change[], outputs?: Outputs): Promise<Change[]>;
  describe(changes: Change[]): Work;
}

export async function withSurvey<T>(
  session: Session,
  { lock, seal }: LockedGoal,
  { baseRef, isClosed, freezesNothing }: SurveyOptions,
  use: (survey: Survey) => Promise<T>,
): Promise<T> {
  const { repository, site, store } = session;
  const contract = currentContract(lock);
  const { protection } = contract;
  // Where the goal was frozen, a setting that has changed since is the worker's doing.
  const ignoresRunBit = lock.start.ignoresRunBit || (!seal?.isFrozenHere && (await isRunBitIgnored(repository)));
  const start = await startOf(repository, lock);
  const { expected, tips } = await followMainlines(
    session,
    lock,
    start,
    baseRef ?? (await upstreamOf(repository, lock, seal)),
  );
  const whileOpen = rulesOf(
    lock,
    readSeals(store).map(({ goal }) => goal),
  );
  const inForce = isClosed ? afterClosing(whileOpen, lock) : whileOpen;
  const rules = freezesNothing ? { ...inForce, isFrozen: () => false } : inForce;
  const isHome = !site.isCopy && seal?.isFrozenHere === true && seal.worktree === store.worktree;
  const { written } = traces.read(store, worktreeKey(store, lock.id));
  const outputs = { atFreeze: new Set(lock.outputs), written };
  const ignored = [...(seal?.localIgnore ?? []), ...lock.start.ignore];

  return withScratch((scratch) => {
    let scanner: Promise<Scanner> | undefined;
    return use({
      lock,
      contract,
      rules,
      base: start.base,
      expected,
      outputs,
      ignoresRunBit,
      findings: start.base === lock.start.base ? [] : [{ kind: "start-replaced", commit: start.base }],
      scratch,
      scan() {
        scanner ??= scannerFor(session, start.base, { ...protection, ignored, ignoresRunBit }, scratch);
        return scanner.then((scan) => scan());
      },
      changesIn: (snapshot) =>
        changesIn(snapshot, { expected, protection, isHome, ignoresRunBit }).filter(
          (change) =>
            !rules.isOwnFile(change.path) &&
            !session.matrix?.evidenceFiles.has(change.path) &&
            !isRelinked(session, change),
        ),
      workersOwn: (changes, known = outputs) =>
        withoutWiring(
          session,
          changes.filter((change) => !isOutput(change, known, rules)),
        ),
      describe: (changes) =>
        describeWork(
          session,
          lock,
          changes.filter((change) => isWork(change, rules)),
          tips,
        ),
    });
  });
}

export function scannerFor(
  session: Session,
  base: string,
  rules: Omit<ScanRules, "caches">,
  scratch: string,
): Promise<Scanner> {
  const { site, store } = session;
  const open = (folder: string): Promise<Scanner> =>
    openScanner(site.repository, base, { ...rules, caches: CACHES }, join(folder, "scans"), site.originalOf);
  const lasting = site.isCopy ? null : store.writable();
  // A full disk under the state folder must not stop a verdict.
  return lasting ? open(lasting).catch(() => open(scratch)) : open(scratch);
}

/** The work as the tree stands, with nothing run; null when that cannot be told. */
export async function currentWork(session: Session, { lock, ...goal }: KnownGoal): Promise<Work | null> {
  if (!lock) return null;
  try {
    return await withSurvey(session, { ...goal, lock }, {}, async (survey) =>
      survey.describe(await survey.workersOwn(survey.changesIn(await survey.scan()))),
    );
  } catch (error) {
    if (error instanceof CannotJudge) return null;
    throw error;
  }
}

function describeWork({ site }: Session, lock: Lock, work: Change[], tips: string[]): Work {
  const entries = work.map(({ path, after }) => [path, after] as const);
  const workDigest = sha256(JSON.stringify([lock.id, entries]));
  const times = work.flatMap(({ path }) => lstatIfThere(join(site.repository.root, path))?.ctimeMs ?? []);
  const earliest = times.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return {
    workDigest,
    treeDigest: sha256(JSON.stringify([workDigest, tips])),
    changes: Object.fromEntries(entries),
    firstChangeMs: times.length > 0 ? Math.max(earliest, Date.parse(lock.frozenAt)) : null,
  };
}
