import { describeClause } from "../expect/parse.ts";
import { type Grade, type GradedCriterion, PROTECTED, type Warning } from "../lint/types.ts";
import { excerpt, plain } from "../text.ts";
import { type Advice, describeCheat, describeFlaw } from "./lint-advice.ts";
import { lineFields } from "./parts/goal-lines.ts";
import { type Field, fieldLines, highlight, indent, joinParagraphs } from "./parts/layout.ts";
import type { Style } from "./style.ts";

const LEVELS = ["vague", "subjective", "open to a shortcut", "protected", "independent"];

function toJson({ message, fix, goalLine }: Advice): object {
  return { message, fix, goalLine: goalLine ?? null };
}

export function lintJson({ path, level, criteria, warnings }: Grade): object {
  return {
    schemaVersion: 1,
    goal: path,
    level,
    criteria: criteria.map(({ criterion: { id, line, layer, command, file, text }, expectation, level, cheat }) => ({
      ...{ id, line, layer, command, file, text, level },
      clauses: expectation?.clauses.map(describeClause) ?? [],
      unread: expectation?.unread ?? [],
      cheat: cheat && { kind: cheat.kind, ...toJson(describeCheat(cheat)) },
    })),
    findings: warnings.map(({ flaw, file, line, criterion }) => ({
      kind: flaw.kind,
      path: file,
      line,
      criterion,
      ...toJson(describeFlaw(flaw)),
    })),
  };
}

/** How each line was read, its level and its cheapest cheat; then what the goal as a whole lacks. */
export function renderLint(grade: Grade, style: Style): string {
  const { path, level, criteria, warnings } = grade;
  const paint = level >= PROTECTED ? style.green : style.red;
  // What every test suite is open to is said once, and only when nothing weaker needs attention.
  const remaining = level === PROTECTED ? criteria.find(({ cheat }) => cheat?.kind === "special-case") : undefined;
  return joinParagraphs([
    ...criteria.map((graded) => criterionLines(graded, graded === remaining, style)),
    fieldLines(lineFields(grade.terms, { withDefaults: false }), style),
    ...warnings.filter(({ criterion }) => criterion === null).map((warning) => warningLines(warning, style)),
    [
      `${style.bold(paint(`Level ${level} of 4`))}  ${excerpt(path)} is ${LEVELS[level]}.${level < PROTECTED ? " Aim for 3." : ""}`,
    ],
  ]);
}

function criterionLines(graded: GradedCriterion, showsAnyCheat: boolean, style: Style): string[] {
  const { criterion, expectation, level, cheat, flaws } = graded;
  const { file, line, layer, command, text, section } = criterion;
  const reading = expectation?.clauses.map((clause) => excerpt(describeClause(clause))).join(", ");
  const fields: Field[] = [
    ["part of", section && section !== file ? [excerpt(section, 100)] : []],
    ["needs", [reading ?? "the owner's sign-off"]],
    ["level", [`${level}, ${LEVELS[level]}`]],
    ...flaws.flatMap((flaw) => adviceFields("flaw", describeFlaw(flaw), style)),
    ...(cheat && (level < PROTECTED || showsAnyCheat) ? adviceFields("cheat", describeCheat(cheat), style) : []),
  ];
  const title = command === null ? excerpt(text, 160) : style.bold(excerpt(command));
  return [
    [style.dim(`${excerpt(file)}:${line}`), title, layer && style.dim(layer)].filter(Boolean).join("  "),
    ...indent(fieldLines(fields, style)),
  ];
}

function warningLines({ flaw, file, line }: Warning, style: Style): string[] {
  const place = line === null ? excerpt(file) : `${excerpt(file)}:${line}`;
  return [style.dim(place), ...indent(fieldLines(adviceFields("flaw", describeFlaw(flaw), style), style))];
}

function adviceFields(label: string, { message, fix, goalLine }: Advice, style: Style): Field[] {
  return [
    [label, [highlight(message, style)]],
    ["fix", [highlight(fix, style), ...(goalLine ? [style.green(plain(goalLine))] : [])]],
  ];
}
