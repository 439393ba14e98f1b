import { type Change, changeOf } from "../../lock/changes.ts";
import { pendingChanges } from "../../lock/pending.ts";
import type { ExaminedCheck } from "../../policy/conclusion.ts";
import { examine } from "../../policy/examine.ts";
import type { CheckRun } from "../../policy/facts.ts";
import { ruleOnEdits } from "../../policy/rulings/index.ts";
import type { Ruling } from "../../policy/rulings/ruling.ts";
import { experimenter, type Workplace } from "./experiments.ts";
import { gatherFacts, type Surroundings } from "./facts.ts";

/** Gathers the facts of one check, and makes the experiments that the policy asks for. */
export async function examineCheck(workplace: Workplace, run: CheckRun, around: Surroundings): Promise<ExaminedCheck> {
  const { session, survey } = workplace;
  const answer = experimenter(workplace, run);
  const facts = await gatherFacts(session, survey, run, around);
  const examined = await answer(examine(facts));

  /** An amendment hides no ruling: its files are also held against the versions that the owner approved last. */
  async function ruleOnProposals(): Promise<Ruling[]> {
    const pending = pendingChanges(survey.lock);
    if (pending.length === 0) return [];
    const changes = new Map(around.changes.map((change) => [change.path, change]));
    for (const { path, approved, proposed } of pending) {
      const now = changes.has(path) ? (changes.get(path)?.after ?? null) : proposed;
      const change: Change = { ...changeOf(path, approved, now), isOutsideScope: false, isFromMain: false };
      if (now === approved) changes.delete(path);
      else changes.set(path, change);
    }
    const unamended = { ...around, changes: [...changes.values()], ignoresProposals: true };
    const { rulings } = await answer(ruleOnEdits(await gatherFacts(session, survey, run, unamended)));
    const proposedPaths = new Set(pending.map(({ path }) => path));
    return rulings.filter(({ edits }) => edits.some(({ change }) => proposedPaths.has(change.path)));
  }

  return { ...examined, facts, proposed: await ruleOnProposals() };
}
