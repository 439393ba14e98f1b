import type { CriterionVerdict, Verdict, VerdictFinding } from "../policy/schema.ts";
import { excerpt, formatCount, plain } from "../text.ts";
import { failureLines, labelOf, remainderOf, withResult } from "./parts/criteria.ts";
import { byKind, fixOf } from "./parts/finding-groups.ts";
import { OUTCOMES, summaryOf } from "./parts/outcome.ts";

/** GitHub shows ten of each level per step, and drops the rest without a word. */
const PER_LEVEL = 10;
const LEVELS = { error: "error", warning: "warning", info: "notice" } as const;
const SPECIAL_IN_MESSAGE = /[%\r\n]/g;
const SPECIAL_IN_PROPERTY = /[%\r\n:,]/g;

interface Annotation {
  level: (typeof LEVELS)[keyof typeof LEVELS];
  title: string;
  file?: string | null;
  line?: number | null;
  lines: string[];
}

/** GitHub workflow commands, the weightiest first. One of each kind of finding comes before a second of any. */
export function renderAnnotations(verdict: Verdict): string {
  const kinds = byKind(verdict.findings);
  const found = [
    ...kinds.map(([first]) => ofFinding(first)),
    ...withResult(verdict.criteria, "fail").map(ofFailure),
    ...withResult(verdict.criteria, "manual").map(ofManual),
    ...kinds.flatMap(([, ...rest]) => rest.map(ofFinding)),
  ];
  const all = [...ofVerdict(verdict, found), ...found];
  return Object.values(LEVELS)
    .flatMap((level) => withinLimit(all.filter((annotation) => annotation.level === level)))
    .map(toCommand)
    .join("");
}

function ofFinding(finding: VerdictFinding): Annotation {
  const { severity, kind, path: file, line, message } = finding;
  const fix = fixOf(finding);
  return { level: LEVELS[severity], title: kind, file, line, lines: [excerpt(message, 600), ...(fix ? [fix] : [])] };
}

function ofFailure(criterion: CriterionVerdict): Annotation {
  const { file, line } = criterion;
  return {
    level: "error",
    title: "criterion fails",
    file,
    line,
    lines: [labelOf(criterion), ...failureLines(criterion, 5)],
  };
}

function ofManual(criterion: CriterionVerdict): Annotation {
  const { file, line } = criterion;
  return { level: "notice", title: "check by hand", file, line, lines: [remainderOf(criterion) || labelOf(criterion)] };
}

/** The verdict itself, when nothing else says why it is not done. */
function ofVerdict(verdict: Verdict, found: readonly Annotation[]): Annotation[] {
  const name = verdict.verdict;
  if (name === null || name === "done" || found.some(({ level }) => level === "error")) return [];
  const level = name === "needs-human" ? "warning" : "error";
  return [{ level, title: OUTCOMES[name].title.toLowerCase(), lines: [summaryOf(verdict)] }];
}

function withinLimit(annotations: Annotation[]): Annotation[] {
  const firstHidden = annotations[PER_LEVEL - 1];
  if (firstHidden === undefined || annotations.length === PER_LEVEL) return annotations;
  const title = `and ${formatCount(annotations.length - PER_LEVEL + 1)} more`;
  return [
    ...annotations.slice(0, PER_LEVEL - 1),
    { level: firstHidden.level, title, lines: ["See the job's summary."] },
  ];
}

function toCommand({ level, title, file, line, lines }: Annotation): string {
  const properties = [
    file && `file=${escapeProperty(file)}`,
    file && line && `line=${line}`,
    `title=${escapeProperty(`goalcheck: ${title}`)}`,
  ];
  const message = lines.join("\n").replace(SPECIAL_IN_MESSAGE, encodeURIComponent);
  return `::${level} ${properties.filter(Boolean).join(",")}::${message.replaceAll("##[", "##\\[")}\n`;
}

function escapeProperty(value: string): string {
  return plain(value).replace(SPECIAL_IN_PROPERTY, encodeURIComponent);
}
