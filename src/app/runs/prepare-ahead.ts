import { availableParallelism } from "node:os";
import type { Change } from "../../lock/changes.ts";
import { type Check, profileOf } from "../../lock/lock.ts";
import { isWork } from "../../policy/breaches.ts";
import { expectationOf } from "../../policy/criterion.ts";
import { onlyAddsTests } from "../../policy/selection.ts";
import { keptCopy } from "../../repo/copy/upkeep.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import type { Workplace } from "./experiments.ts";

/** A quicker command leaves no time for it. */
const DELAY_MS = 1500;
/** Parsing holds up the news that a command has ended, which must not pass for a time-out. */
const LEAST_TIMEOUT_MS = 60_000;

/**
 * While a long run of tests is awaited, parses the files that will be asked about if it passes, and makes the first
 * copy if an experiment is in sight. Nothing rests on what the files held meanwhile: readings are kept by their text,
 * and the copy is brought up to date before each use.
 */
export async function preparingAhead<T>(
  workplace: Workplace,
  check: Check,
  changes: Change[],
  run: () => Promise<T>,
): Promise<T> {
  const { session, survey } = workplace;
  const isWorthIt = changes.length > 0 && profileOf(survey, check).kind === "tests" && session.jobs === 1;
  if (!isWorthIt || isTimed(survey, check) || availableParallelism() === 1) return run();
  let prepared: Promise<void> | undefined;
  const timer = setTimeout(() => {
    // What goes wrong here does so again when it matters.
    prepared = prepare(workplace, check, changes).catch(() => {});
  }, DELAY_MS);
  try {
    return await run();
  } finally {
    clearTimeout(timer);
    await prepared;
  }
}

function isTimed({ contract }: Survey, { criteria }: Check): boolean {
  const limits = [contract.terms.caps, ...criteria].flatMap(({ timeoutMs }) => timeoutMs ?? []);
  const clauses = criteria.flatMap((criterion) => expectationOf(criterion).clauses);
  return limits.some((ms) => ms < LEAST_TIMEOUT_MS) || clauses.some(({ kind }) => kind === "number");
}

async function prepare({ session, survey }: Workplace, check: Check, seen: Change[]): Promise<void> {
  const [{ readChanges }, { doubtWork }] = await Promise.all([import("../tree/edits.ts"), import("../tree/doubts.ts")]);
  const changes = await survey.workersOwn(seen);
  const read = await readChanges(session, survey, profileOf(survey, check), changes);
  if (read && !read.edits.every(onlyAddsTests)) await makeFirstCopy(session);
  await doubtWork(
    session,
    survey,
    changes.filter((change) => isWork(change, survey.rules)),
  );
}

async function makeFirstCopy({ site, signal }: Session): Promise<void> {
  if (site.isCopy || keptCopy(site.repository.root)) return;
  const { withCopy } = await import("../../repo/copy/index.ts");
  await withCopy(site.repository, { ignored: "all", signal }, async () => {});
}
