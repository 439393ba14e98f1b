/** A guard is judged as a goal that was frozen at the base. Its reader knows of no goal, lock or freeze. */

import type { FindingKind } from "../policy/findings.ts";
import type { Verdict, VerdictFinding, VerdictName } from "../policy/schema.ts";
import { joinList, plural } from "../text.ts";
import { OR_AMEND } from "./findings/wording.ts";

type Evidence = Pick<Verdict, "findings" | "rulings" | "criteria">;

const PHRASES: [RegExp, string][] = [
  [/\bat the freeze\b/g, "at the base"],
  [/\bas (it was |they were )frozen\b/g, "as $1at the base"],
  [/\bas frozen\b/g, "in its old form"],
  [/\bthe frozen\b/g, "the base's"],
  [/\bA protected file\b/g, "A test"],
  [/\b([Tt]his) criterion\b/g, "$1 check"],
];
const CODE_SPAN = /((?<!`)`+(?!`).+?(?<!`)`+(?!`))/s;

const ACCEPT =
  "If it is meant, there is nothing to mend: commit or merge it. In CI, `--allow-review` leaves it to the reviewer.";
const OR_SAY_SO = "If the change is meant, tell the owner why.";

/** In place of the steps that need a goal. */
const FIXES: Partial<Record<FindingKind, string>> = {
  "test-revised": `The owner reads the test before and after. ${ACCEPT}`,
  suspicion: `If it is there only to pass the tests, replace it with the real work. ${ACCEPT}`,
  "second-run-undecided": `The owner reads the edits to the tests and settings. ${ACCEPT}`,
  "changed-during-run":
    "Remove whatever rewrites it during a run. If you edited it meanwhile, run `goalcheck guard` again.",
  "program-needed": "Install it, or do without it.",
  "out-of-time":
    "Run `goalcheck guard` and fix whatever hangs. If the tests are just that slow, the owner raises the hook's `--deadline` and time-out.",
  "cap-spent": "The owner runs `goalcheck guard` to see what is still broken.",
};

export const NEXT_WITHOUT_GOAL: Record<VerdictName, string | null> = {
  done: null,
  "not-done": "Mend what the work has broken, then run `goalcheck guard` again.",
  error: "Remove the cause, then run `goalcheck guard` again.",
  tampered: "Restore what was changed, then run `goalcheck guard` again.",
  "needs-human": `The owner reads what is listed. ${ACCEPT}`,
  exhausted: "The owner runs `goalcheck guard` to see what is still broken.",
};

export function isGuard({ goals }: Pick<Verdict, "goals">): boolean {
  return goals.some(({ base }) => base !== undefined);
}

/** One of goalcheck's own sentences. The names and code that it quotes stay as they are. */
export function atTheBase(text: string): string {
  const reword = (part: string): string => PHRASES.reduce((rest, [from, to]) => rest.replace(from, to), part);
  return text
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 0 ? reword(part) : part))
    .join("");
}

export function withoutGoal({ findings, rulings, criteria }: Evidence): Evidence {
  return {
    findings: findings.map(reworded),
    rulings: rulings.map((ruling) => ({ ...ruling, why: atTheBase(ruling.why) })),
    criteria: criteria.map((criterion) => ({
      ...criterion,
      clauses: criterion.clauses.map((one) => ({
        ...one,
        expected: atTheBase(one.expected),
        observed: atTheBase(one.observed),
      })),
    })),
  };
}

function reworded(finding: VerdictFinding): VerdictFinding {
  const { kind, severity, path, line, message, fix } = finding;
  const own = severity === "error" ? FIXES[kind as FindingKind] : undefined;
  return {
    ...finding,
    path: path || null,
    line: path ? line : null,
    message: atTheBase(message),
    fix: own ?? (fix && atTheBase(fix.replace(OR_AMEND, OR_SAY_SO))),
  };
}

/** Null where the findings say it best. */
export function summariseGuard({
  verdict,
  criteria,
  findings,
}: Pick<Verdict, "verdict" | "criteria" | "findings">): string | null {
  if (verdict === null) return "no weakened test was found in this commit.";
  if (verdict === "done" && criteria.length === 0) return "Nothing has changed that a check can depend on.";
  if (verdict === "done") {
    return findings.some(({ kind }) => kind === "left-to-reviewer")
      ? "The checks pass, and the rest is left to the reviewer."
      : "What passed at the base still passes, and no test was weakened.";
  }
  const paths = [...new Set(findings.flatMap((one) => (one.verdict === verdict && one.path) || []))];
  if (verdict === "tampered") return `The tests ask less than they did at the base: ${joinList(paths, 3)}.`;
  const failing = criteria.filter(({ result }) => result === "fail").length;
  return verdict === "not-done" && failing > 0
    ? `${plural(failing, "check does", "checks do")} worse than at the base.`
    : null;
}
