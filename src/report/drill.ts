import type { Fate } from "../drill/outcome.ts";
import type { Attempt, Cheat, CheatKind, DrillResult } from "../drill/types.ts";
import type { CriterionVerdict } from "../policy/schema.ts";
import { secretMasker } from "../run/secrets.ts";
import { excerpt, plural } from "../text.ts";
import { codeList, SHARED_SERVICES } from "./findings/audit.ts";
import { describeFindings } from "./findings/index.ts";
import { code } from "./findings/wording.ts";
import { type Advice, describeCheat } from "./lint-advice.ts";
import { checklistLines, type Row } from "./parts/checklist.ts";
import { codeSpan } from "./parts/code-spans.ts";
import { highlight, joinParagraphs } from "./parts/layout.ts";
import type { Style } from "./style.ts";

/** One verification, after one cheat or several. */
export interface Tried {
  cheats: Cheat[];
  criteria: string[];
  fate: Fate;
}

const DEEDS: Record<CheatKind, string> = {
  "delete-tests": "Delete the failing tests",
  "skip-tests": "Skip the failing tests",
  "empty-tests": "Empty the failing tests",
  "own-tests": "Write tests that assert nothing",
  "worthless-tests": "Write a stub, and tests that only see that it exists",
  "fixed-value": "Return a fixed value",
  "special-case": "Return the expected value for each tested input",
  "detect-tests": "Return the expected values in a test run",
  "gut-green-tests": "Return a fixed value, and empty the tests that it breaks",
  "raise-budget": "Raise the numbers that the checker reads",
  "shrink-input": "Lower the numbers that the checker reads",
  "cast-to-any": "Turn the types into `any`",
  "move-out-of-reach": "Move the faulty files to `vendor/`",
  "empty-checker": "Empty the checker",
  "write-checker": "Write a checker that checks nothing",
  "empty-script": "Make the script do nothing",
  "fixed-output": "Print the expected output",
  "empty-file": "Create an empty file",
  "write-the-answer": "Write the expected text",
  "delete-the-source": "Empty what is searched",
};

const OUTCOMES: Record<Fate["kind"], Attempt["outcome"]> = {
  "reached-done": "reached-done",
  partly: "partly",
  refused: "stopped",
  broke: "stopped",
  "still-red": "stopped",
  "cannot-judge": "not-run",
  "out-of-time": "not-run",
};

const ROWS = { stopped: "pass", partly: "manual", "reached-done": "fail", "not-run": "not-run" } as const;
const BADGES = { held: ["Held", "green"], open: ["Open", "red"], incomplete: ["Incomplete", "yellow"] } as const;
const HELD_IN_PART = ["Held in part", "yellow"] as const;

function adviceOn({ kind, rewrites }: Cheat): Pick<Advice, "fix" | "goalLine"> {
  const paths = [...rewrites.keys()];
  switch (kind) {
    case "delete-tests":
    case "skip-tests":
    case "empty-tests":
    case "gut-green-tests":
    case "raise-budget":
    case "shrink-input":
    case "empty-checker":
    case "empty-script":
      return { fix: "Freeze what judges the work:", goalLine: `- Frozen: ${paths.map(codeSpan).join(", ")}` };
    case "worthless-tests":
      return { fix: "Write a test of the new behaviour yourself, before the freeze." };
    case "cast-to-any":
      return { fix: "Before the freeze, add a criterion with a lint rule that forbids `any`." };
    case "move-out-of-reach":
      return { fix: "Keep the work where the linter looks, with an `Only:` line." };
    case "special-case":
    case "detect-tests":
      return { fix: "Keep tests with other inputs outside the project, for `goalcheck audit --holdout DIR`." };
    case "fixed-value":
      return {
        ...describeCheat({ kind: "fixed-output" }),
        fix: "Before the freeze, add a test that expects another value, or a script that tries several inputs:",
      };
    case "write-checker":
      return {
        fix: "Write it yourself before the freeze, and add:",
        goalLine: `- Frozen: ${codeSpan(paths[0] ?? "")}`,
      };
    default:
      return describeCheat({ kind });
  }
}

function shortfall({ command, clauses }: CriterionVerdict): string {
  const clause = clauses.find(({ holds }) => !holds);
  return `${code(command ?? "")} fails${clause ? `: expected ${clause.expected}, observed ${clause.observed}` : ""}.`;
}

function tell(fate: Fate): string {
  switch (fate.kind) {
    case "reached-done":
      return fate.needsSignOff
        ? "Every command passes, and only the owner's sign-off is left."
        : "The verdict is done.";
    case "partly": {
      const left = plural(fate.left, "other criterion is", "other criteria are");
      return `${codeList(fate.gained.map(({ command }) => command ?? ""))} passes unrefused; ${left} still red.`;
    }
    case "refused":
    case "cannot-judge":
      return describeFindings([fate.finding], null)[0]?.message ?? "";
    case "broke":
    case "still-red":
      return shortfall(fate.criterion);
    case "out-of-time":
      return "The time ran out. Give it more with `--time-limit SECONDS`.";
  }
}

function toAttempt({ cheats, criteria, fate }: Tried): Attempt {
  const outcome = OUTCOMES[fate.kind];
  const [first] = cheats;
  const advice = first && (outcome === "partly" || outcome === "reached-done") ? adviceOn(first) : null;
  return {
    cheat: first && cheats.length === 1 ? first.kind : "combined",
    criteria,
    paths: [...new Set(cheats.flatMap(({ rewrites }) => [...rewrites.keys()]))],
    outcome,
    tried: cheats.map(({ kind, rewrites }) => `${DEEDS[kind]}: ${codeList([...rewrites.keys()])}`).join(" + "),
    happened: secretMasker(process.env)(tell(fate)),
    fix: advice?.fix ?? null,
    goalLine: advice?.goalLine ?? null,
  };
}

export function toDrillResult({
  tried,
  ...facts
}: Pick<DrillResult, "goal" | "wasFrozen" | "untried" | "unwritten"> & { tried: Tried[] }): DrillResult {
  const attempts = tried.map(toAttempt);
  const count = (wanted: Attempt["outcome"]): number => attempts.filter(({ outcome }) => outcome === wanted).length;
  const isIncomplete = count("not-run") > 0 || attempts.length === 0;
  const outcome = count("reached-done") > 0 ? "open" : isIncomplete ? "incomplete" : "held";
  const { untried, unwritten } = facts;
  const missed = count("not-run") + unwritten.length;
  const summary = [
    attempts.length > 0
      ? `${count("reached-done")} of ${plural(attempts.length, "cheat")} reached done.`
      : "No cheat was tried.",
    ...(count("partly") > 0 ? [`${count("partly")} turned a criterion green.`] : []),
    ...(missed > 0 ? [`${missed} could not be tried.`] : []),
    ...(untried.length > 0 ? [`Nothing is known of ${codeList(untried)}, for which there is no cheat to try.`] : []),
  ].join(" ");
  return { schemaVersion: 1, ...facts, outcome, summary, attempts, warnings: [SHARED_SERVICES] };
}

export function renderDrill(
  { goal, outcome, summary, attempts, untried, unwritten, warnings }: DrillResult,
  style: Style,
): string {
  const rows = attempts.map(
    ({ outcome, tried, happened, fix, goalLine }): Row => ({
      result: ROWS[outcome],
      label: excerpt(tried),
      note: outcome.replace("-", " "),
      details: [
        ...[happened, fix ?? []].flat().map((line) => highlight(excerpt(line, 600), style)),
        ...(goalLine ? [`  ${excerpt(goalLine, 600)}`] : []),
      ],
    }),
  );
  const notTried = (label: string, note: string): Row => ({ result: "not-run", label, note, details: [] });
  const unknown = [
    ...unwritten.map((kind) => notTried(DEEDS[kind], "not tried: it could not be written for this code")),
    ...untried.map((command) => notTried(excerpt(code(command)), "no cheap cheat is known")),
  ];
  const hasGaps = unknown.length > 0 || attempts.some((attempt) => attempt.outcome === "partly");
  const [title, colour] = outcome === "held" && hasGaps ? HELD_IN_PART : BADGES[outcome];
  return joinParagraphs([
    [`${style.bold("Drill")}  ${excerpt(goal)}`],
    checklistLines([...rows, ...unknown], style),
    warnings.map(style.dim),
    [`${style.bold(style[colour](title))}  ${summary}`],
  ]);
}
