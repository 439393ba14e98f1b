import type { VerdictFinding, VerdictName } from "../../policy/schema.ts";
import { excerpt, formatCount, groupBy } from "../../text.ts";
import { summariseFolders } from "./folders.ts";

const SEVERITIES: VerdictFinding["severity"][] = ["error", "warning", "info"];
const VERDICTS: (VerdictName | null)[] = ["exhausted", "tampered", "not-done", "error", "needs-human", "done", null];
const MAX_SENTENCE = 600;
/** A fix holds commands, which are of no use cut. */
const MAX_FIX = 2000;

/** Findings of one kind, cut down for a reader. All text is already on one harmless line. */
export interface FindingGroup {
  severity: VerdictFinding["severity"];
  /** `place` is null when the message names it, and `fix` when the group shares one. */
  entries: { message: string; place: string | null; fix: string | null }[];
  /** "and 1,995 more: dist/ (1,900 files), …" */
  more: string | null;
  fix: string | null;
}

export function weightiestFirst(findings: readonly VerdictFinding[]): VerdictFinding[] {
  return findings.toSorted(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict),
  );
}

export function byKind(findings: readonly VerdictFinding[]): [VerdictFinding, ...VerdictFinding[]][] {
  return [...groupBy(weightiestFirst(findings), ({ severity, kind }) => `${severity} ${kind}`).values()];
}

export function groupFindings(findings: readonly VerdictFinding[], limit: number): FindingGroup[] {
  return byKind(findings).map((group) => {
    const shown = group.length <= limit + 1 ? group : group.slice(0, limit);
    const isFixShared = shown.every(({ fix }) => fix === group[0].fix);
    return {
      severity: group[0].severity,
      entries: shown.map((finding) => ({
        message: excerpt(finding.message, MAX_SENTENCE),
        place: namesItsPlace(finding) ? null : placeOf(finding),
        fix: isFixShared ? null : fixOf(finding),
      })),
      more: describeRest(group.slice(shown.length)),
      fix: isFixShared ? fixOf(group[0]) : null,
    };
  });
}

export function placeOf({ path, line }: Pick<VerdictFinding, "path" | "line">): string | null {
  return path === null ? null : `${excerpt(path)}${line === null ? "" : `:${line}`}`;
}

export function fixOf({ fix }: VerdictFinding): string | null {
  return fix ? excerpt(fix, MAX_FIX) : null;
}

function namesItsPlace({ message, path, line }: VerdictFinding): boolean {
  return path !== null && message.includes(line === null ? path : `${path}:${line}`);
}

export function describeRest(rest: readonly VerdictFinding[]): string | null {
  if (rest.length === 0) return null;
  const paths = [...new Set(rest.flatMap(({ path }) => path ?? []))];
  return `and ${formatCount(rest.length)} more${paths.length > 0 ? `: ${summariseFolders(paths, 3).join(", ")}` : ""}`;
}
