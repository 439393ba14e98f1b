import { EFFECTS, type Finding, type FindingKind, type FindingOf } from "../../policy/findings.ts";
import type { VerdictFinding } from "../../policy/schema.ts";
import { groupBy } from "../../text.ts";
import { AUDIT } from "./audit.ts";
import { ERRORS } from "./errors.ts";
import { FOR_THE_OWNER } from "./for-the-owner.ts";
import { FREEZING } from "./freezing.ts";
import { GUARDING } from "./guarding.ts";
import { NOTES } from "./notes.ts";
import { SUSPICIONS } from "./suspicions.ts";
import { TAMPERING } from "./tampering.ts";
import { UNFINISHED } from "./unfinished.ts";
import type { Wording, Words } from "./wording.ts";

const WORDING: Wording<FindingKind> = {
  ...ERRORS,
  ...TAMPERING,
  ...UNFINISHED,
  ...FOR_THE_OWNER,
  ...SUSPICIONS,
  ...NOTES,
  ...FREEZING,
  ...GUARDING,
  ...AUDIT,
};

function wordsFor<Kind extends FindingKind>(finding: FindingOf<Kind>, kin: FindingOf<Kind>[]): Words {
  return WORDING[finding.kind](finding, kin);
}

export function describeFindings(findings: Finding[], goal: string | null): VerdictFinding[] {
  const byKind = groupBy(findings, ({ kind }) => kind);
  return findings.map((finding) => describeFinding(finding, byKind.get(finding.kind) ?? [], goal));
}

function describeFinding(finding: Finding, kin: Finding[], goal: string | null): VerdictFinding {
  const effect = EFFECTS[finding.kind];
  const isNote = effect === "warning" || effect === "info";
  return {
    kind: finding.kind,
    ...("id" in finding && typeof finding.id === "string" && { id: finding.id }),
    severity: isNote ? effect : finding.isLeftToReviewer ? "warning" : "error",
    verdict: isNote || effect === "refusal" ? null : effect,
    goal,
    criterion: finding.criterion ?? null,
    path: finding.path ?? null,
    line: finding.line ?? null,
    ...wordsFor(finding, kin),
    ...(finding.isLeftToReviewer && { fix: "The reviewer decides. Merging the change accepts it." }),
  };
}
