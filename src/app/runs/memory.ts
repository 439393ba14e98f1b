import { type Check, checksOf, profileOf } from "../../lock/lock.ts";
import type { Profile } from "../../lock/schema.ts";
import type { Evidence } from "../../policy/evidence.ts";
import type { Result } from "../../policy/experiment.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import { bareCheck } from "./executor.ts";

/** Stands between one judging of a goal and its runs, and answers with an earlier run where nothing has changed. */
export interface Memory {
  first(check: Check, run: () => Promise<Evidence>): Promise<Evidence>;
  /** `key` tells the experiment from the check's others. */
  experiment(check: Check, key: string, make: () => Promise<Result>): Promise<Result>;
  /** Whether something that the check can depend on differed from the last time, when it came to its first run. */
  hasChanged(check: Check): boolean;
  /** The same for all the checks, and with no run. False where nothing is known of the last time. */
  isOutdated(): boolean;
  /** After the last command: keeps what was seen for the next time. */
  keep(): Promise<void>;
}

export const NO_MEMORY: Memory = {
  first: (_check, run) => run(),
  experiment: (_check, _key, make) => make(),
  hasChanged: () => false,
  isOutdated: () => false,
  keep: async () => {},
};

const WATCHED_KINDS: Profile["kind"][] = ["tests", "unknown-tests", "lint"];

/** Whether a check runs tests or a linter. Any other costs nothing here. */
function isWatched({ kind }: Profile): boolean {
  return WATCHED_KINDS.includes(kind);
}

/** Only runs in the work tree itself are remembered: a copy holds other files. */
export async function openMemory(session: Session, survey: Survey): Promise<Memory> {
  const { terms } = survey.contract;
  const watched = checksOf(terms).filter((check) => isWatched(profileOf(survey, check)));
  if (watched.length === 0 || session.site.repository.root !== session.repository.root) return NO_MEMORY;
  const quick = terms.quick === null ? [] : [bareCheck(terms.quick, terms.folder)];
  return (await import("./reuse.ts")).rememberRuns(session, survey, [...watched, ...quick]);
}
