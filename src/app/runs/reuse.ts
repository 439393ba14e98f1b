import type { Check } from "../../lock/lock.ts";
import type { Evidence } from "../../policy/evidence.ts";
import { sha256 } from "../../repo/digest.ts";
import { keepEvidence, pruneEvidence, readEvidence } from "../../state/evidence.ts";
import { type KeptRuns, keptRuns, worktreeKey } from "../../state/history.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import { circumstancesOf } from "./circumstances.ts";
import { fingerprintOf, type Inputs, listInputs, matches } from "./inputs.ts";
import type { Memory } from "./memory.ts";
import { areOwnWrites } from "./own-writes.ts";

/** The files at one moment, and whether all is then as the last judging left it. */
interface Look {
  inputs: Inputs | null;
  isSame: boolean;
}

/** The memory of a goal whose `watched` checks run tests or linters. */
export async function rememberRuns(session: Session, survey: Survey, watched: Check[]): Promise<Memory> {
  const { store } = session;
  const startMs = Date.now();
  const { digest, reach, repeatable } = await circumstancesOf(session, survey, watched);
  const shelfKey = worktreeKey(store, survey.lock.id);
  const earlier = keptRuns.read(store, shelfKey);
  const runs: KeptRuns["runs"] = {};
  const looks = new Map<string, Look>();
  const reused = new Set<string>();
  let latest: Look | null = null;
  let hasRun = false;

  function look(): Look {
    const inputs = listInputs(reach, startMs);
    return { inputs, isSame: inputs !== null && earlier?.circumstances === digest && matches(inputs, earlier.files) };
  }

  function recall(key: string): { evidence: Evidence; leak: string | null } | null {
    const kept = earlier?.runs[key];
    const evidence = kept && readEvidence(store, kept.name);
    if (!kept || !evidence) return null;
    runs[key] = kept;
    return { evidence, leak: kept.leak };
  }

  /** A run that was cut short, or never began, tells nothing about the next. */
  function note(check: Check, key: string, evidence: Evidence, leak: string | null): void {
    const name = repeatable.has(check.key) && evidence.ending.kind === "exit" && keepEvidence(store, evidence);
    if (name) runs[key] = { name, leak };
    else delete runs[key];
  }

  return {
    async first(check, run) {
      const key = keyOf(check, "first");
      // A check comes twice when the tree was edited while it ran.
      if (looks.has(check.key)) latest = null;
      if (watched.some((one) => one.key === check.key)) {
        latest ??= look();
        looks.set(check.key, latest);
      }
      const known = session.mayReuse && repeatable.has(check.key) && latest?.isSame ? recall(key) : null;
      reused[known ? "add" : "delete"](check.key);
      if (known) return known.evidence;
      hasRun = true;
      const evidence = await run();
      // Any other command may have fetched or built what the next check reads.
      if (!repeatable.has(check.key)) latest = null;
      note(check, key, evidence, null);
      return evidence;
    },

    async experiment(check, name, make) {
      const key = keyOf(check, name);
      const known = reused.has(check.key) && recall(key);
      if (known) return known;
      hasRun = true;
      const result = await make();
      if ("evidence" in result) note(check, key, result.evidence, result.leak);
      return result;
    },

    hasChanged({ key }) {
      const seen = looks.get(key);
      return Boolean(seen?.inputs) && !seen?.isSame;
    },

    isOutdated() {
      const { inputs, isSame } = look();
      return Boolean(earlier && inputs) && !isSame;
    },

    async keep() {
      const [before] = [...looks.values()].map(({ inputs }) => inputs);
      if (!before || (!hasRun && survey.contract.terms.teardown.length === 0)) return;
      const after = listInputs(reach, startMs);
      if (!after) return;
      const kept = (await areOwnWrites(session, before.stamps, after.stamps)) ? runs : {};
      keptRuns.write(store, shelfKey, { circumstances: digest, files: fingerprintOf(after), runs: kept });
      const inUse = new Set(Object.values(kept).map(({ name }) => name));
      const all = [...Object.values(earlier?.runs ?? {}), ...Object.values(runs)].map(({ name }) => name);
      pruneEvidence(
        store,
        all.filter((name) => !inUse.has(name)),
      );
    },
  };
}

function keyOf(check: Check, run: string): string {
  return sha256(JSON.stringify([check.key, run]));
}
