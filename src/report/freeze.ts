import type { Terms } from "../goal/types.ts";
import type { CriterionVerdict } from "../policy/schema.ts";
import { cutList, excerpt, plain, plural, shellQuote } from "../text.ts";
import { checklistLines, criterionRow, type Row } from "./parts/checklist.ts";
import { codeSpan } from "./parts/code-spans.ts";
import { countCriteria, remainderOf, tally } from "./parts/criteria.ts";
import { fixOf, weightiestFirst } from "./parts/finding-groups.ts";
import { summariseFolders } from "./parts/folders.ts";
import { lineFields } from "./parts/goal-lines.ts";
import { columnWidth, type Field, fieldLines, highlight, indent, joinParagraphs, pad } from "./parts/layout.ts";
import { nextLine } from "./parts/outcome.ts";
import { outputTail } from "./parts/output.ts";
import { findingLines } from "./parts/terminal-findings.ts";
import type { Style } from "./style.ts";
import type { FreezeResult } from "./views.ts";

const SHOWN_CRITERIA = 20;
const SHOWN_ITEMS = 6;
const AFTER_FREEZE = "Commit the lock with the goal, then run `goalcheck install` to wire the hooks.";

/** How the goal was read, what the lock protects, and what to do next; or why there is no lock. */
export function renderFreeze(result: FreezeResult, style: Style): string {
  const next = result.frozen ? AFTER_FREEZE : afterRefusal(result);
  const outcome = result.frozen
    ? `${style.bold(style.green("Frozen"))}  ${countCriteria(result.criteria.length)} locked in ${excerpt(result.lock)}.`
    : `${style.bold(style.red("Not frozen"))}  No lock was written.`;
  return joinParagraphs([
    [`${style.bold(excerpt(result.goal))}  ${style.dim("as it was read, and as it stands before the work")}`],
    baselineLines(result, style),
    result.frozen
      ? indent(
          fieldLines(
            [
              ...protectionFields(result, style),
              ...termFields(result.terms),
              ["Digest", [result.lockDigest?.slice(0, 16) ?? ""]],
            ],
            style,
          ),
        )
      : [],
    findingLines(result.findings, next, style),
    [outcome, ...nextLine(next, style)],
  ]);
}

function afterRefusal({ findings }: FreezeResult): string {
  const cause = weightiestFirst(findings).find(({ severity, fix }) => severity === "error" && fix);
  return (cause && fixOf(cause)) ?? "Correct the goal, then run `goalcheck freeze` again.";
}

function baselineLines({ criteria, findings, goal }: FreezeResult, style: Style): string[] {
  const faulted = new Set(findings.filter(({ severity }) => severity === "error").map(({ criterion }) => criterion));
  const shown = criteria
    .filter(({ id }, index) => index < SHOWN_CRITERIA || faulted.has(id))
    .slice(0, 2 * SHOWN_CRITERIA);
  const hidden = criteria.filter((criterion) => !shown.includes(criterion));
  const lines = checklistLines(
    shown.map((criterion) => baselineRow(criterion, faulted.has(criterion.id), style)),
    style,
  );
  if (hidden.length === 0) return lines;
  const lint = codeSpan(`goalcheck lint ${plain(shellQuote(goal))}`);
  return [...lines, highlight(`    and ${hidden.length} more (${tally(hidden)}); ${lint} shows them all`, style)];
}

function baselineRow(criterion: CriterionVerdict, isFaulted: boolean, style: Style): Row {
  const expected = criterion.clauses.map((clause) => excerpt(clause.expected, 160));
  const width = columnWidth(expected, 44);
  const clauses = criterion.clauses.map(({ observed, holds }, index) => {
    const now = holds ? style.dim("holds now") : `${style.dim("now")} ${excerpt(observed, 160)}`;
    return `${style.dim("needs")} ${pad(expected[index] ?? "", width)}  ${criterion.result === "not-run" ? "" : now}`;
  });
  const remainder = remainderOf(criterion);
  // A criterion that is red for the wrong reason, such as a runner that cannot start, should be seen to be.
  const { passed, failed, errors } = criterion.counts;
  const isExplained = !isFaulted && Boolean(passed === null ? errors : failed && !errors);
  const output = criterion.result === "fail" && !isExplained ? outputTail(criterion.output, isFaulted ? 8 : 3) : [];
  const row = criterionRow(criterion, [
    ...cutList(clauses, 8),
    ...(remainder === "" ? [] : [`${style.yellow("not read, so left to the owner:")} ${remainder}`]),
    ...output.map((line) => `${style.dim("│")} ${line}`),
  ]);
  return { ...row, note: [criterion.layer, describeCounts(criterion.counts), row.note].filter(Boolean).join(", ") };
}

function describeCounts({ passed, failed, skipped, errors }: CriterionVerdict["counts"]): string {
  const counts = [passed && `${passed} passed`, failed && `${failed} failed`, skipped && `${skipped} skipped`];
  return [...counts, errors && plural(errors, "error")].filter(Boolean).join(", ");
}

function protectionFields({ terms, frozenFiles, guardedFiles, scripts }: FreezeResult, style: Style): Field[] {
  const guarded = summariseFolders(guardedFiles, SHOWN_ITEMS);
  const guesses = scripts.map(({ path, role, why }) => {
    const [guess, line] =
      role === "judge" ? ["a check script, so it is frozen", "Editable"] : ["the product, so it may change", "Frozen"];
    const correction = codeSpan(`${line}: ${excerpt(path)}`);
    return highlight(
      `${excerpt(path)} is taken for ${guess}${why ? ` (${excerpt(why)})` : ""}; if not, write ${correction}`,
      style,
    );
  });
  // A frozen path that holds no file yet is protected all the same.
  const frozen = frozenFiles.length > 0 ? summariseFolders(frozenFiles, SHOWN_ITEMS) : listOf(terms.frozen);
  return [
    ["Frozen", ["the criteria", ...frozen]],
    [
      "Guarded",
      guarded.length > 0
        ? [style.dim("tests and settings, which may change but not to turn red into green:"), ...guarded]
        : [],
    ],
    ["Scripts", cutList(guesses, SHOWN_ITEMS)],
  ];
}

function termFields(terms: Terms): Field[] {
  return [
    // What is frozen is shown by its files, with the protection.
    ...lineFields({ ...terms, frozen: [] }, { withDefaults: true }),
    ["Runs in", terms.folder === "." ? [] : listOf([terms.folder])],
    ["Not enforced", listOf([...terms.constraints, ...terms.humanGates])],
  ];
}

function listOf(items: readonly string[]): string[] {
  return cutList(items, SHOWN_ITEMS).map((item) => excerpt(item, 160));
}
