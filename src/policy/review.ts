import { EFFECTS, type Finding, type FindingKind } from "./findings.ts";
import type { Judgement } from "./judgement.ts";

/** What a gate leaves to whoever reviews the change. */
export interface ReviewOptions {
  /** Manual criteria. */
  allowManual?: boolean;
  /** All that needs the owner, for teams whose review of a pull request is the approval. */
  allowReview?: boolean;
}

/** These stand for work that is red or unfinished, which no approval settles. */
const NOT_A_DECISION: FindingKind[] = ["flaky-test", "blocked"];

/** Keeps the owner's open decisions in the judgement, where they no longer withhold done. */
export function leftToReviewer(judgement: Judgement, { allowManual, allowReview }: ReviewOptions): Judgement {
  if (judgement.isPartial || !(allowManual || allowReview)) return judgement;
  const isDecision = ({ kind }: Finding): boolean =>
    allowReview === true && EFFECTS[kind] === "needs-human" && !NOT_A_DECISION.includes(kind);
  const count = judgement.criteria.filter(({ result }) => result === "manual").length;
  const decisions = judgement.findings.filter(isDecision).length;
  if (count + decisions === 0) return judgement;
  return {
    ...judgement,
    findings: [
      ...judgement.findings.map((finding) => (isDecision(finding) ? { ...finding, isLeftToReviewer: true } : finding)),
      { kind: "left-to-reviewer", count, decisions },
    ],
    // A goal that was given up may pass the gate, but is not done.
    isPartial: judgement.findings.some(({ kind }) => kind === "goal-abandoned"),
  };
}
