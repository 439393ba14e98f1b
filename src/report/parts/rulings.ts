import { posix } from "node:path";
import type { VerdictRuling } from "../../policy/schema.ts";
import { cutList, excerpt, formatCount, groupBy } from "../../text.ts";
import type { Style } from "../style.ts";
import { placeOf } from "./finding-groups.ts";
import { indent } from "./layout.ts";
import { code, prose, table } from "./markdown-text.ts";

const COLOURS = { weakened: "red", revised: "yellow", undecided: "yellow" } as const;
const SETTLED = { allowed: "allowed by the goal", approved: "approved", proposed: "proposed in an amendment" };
const SHOWN_IN_FULL = 10;

/** A ruling that someone may want to act on. */
export function isNotable({ ruling }: VerdictRuling): boolean {
  return ruling in COLOURS;
}

function subjectOf({ path, line, test }: VerdictRuling): string {
  return [test && excerpt(test, 120), placeOf({ path, line })].filter(Boolean).join("  ");
}

function titleOf({ ruling, settled }: VerdictRuling): string {
  return settled ? `${ruling} (${SETTLED[settled]})` : ruling;
}

/** The expectations that went, behind "-", and those that came, behind "+". */
export function expectationLines({ before, after }: VerdictRuling, limit = 8): string[] {
  const side = (sign: string, text: string | null): string[] =>
    cutList(text?.split("\n") ?? [], limit).map((line) => `${sign} ${excerpt(line, 200)}`);
  return [...side("-", before), ...side("+", after)];
}

export function rulingLines(ruling: VerdictRuling, style: Style): string[] {
  const colour = ruling.settled === null && isNotable(ruling) ? COLOURS[ruling.ruling as keyof typeof COLOURS] : "dim";
  const change = expectationLines(ruling).map((line) => style[line.startsWith("-") ? "red" : "green"](line));
  return [`${style[colour](titleOf(ruling))}  ${subjectOf(ruling)}`, ...indent([excerpt(ruling.why), ...change])];
}

/** The notable rulings in full, and a line for each other kind. */
export function rulingsParagraph(rulings: readonly VerdictRuling[], style: Style): string[] {
  const notable = rulings.filter(isNotable);
  const hidden = notable.length - SHOWN_IN_FULL;
  const others = [
    ...groupBy(
      rulings.filter((ruling) => !isNotable(ruling)),
      ({ ruling }) => ruling,
    ),
  ];
  const lines = [
    ...notable.slice(0, SHOWN_IN_FULL).flatMap((ruling) => rulingLines(ruling, style)),
    ...(hidden > 0 ? [style.dim(`and ${formatCount(hidden)} more: see \`goalcheck report\``)] : []),
    ...others.map(([name, own]) =>
      style.dim(
        `${name}  ${cutList(
          own.map(({ test, path }) => excerpt(test ?? posix.basename(path), 50)),
          3,
        ).join(", ")}`,
      ),
    ),
  ];
  return lines.length > 0 ? ["  Changes to tests and settings", ...indent(lines, 4)] : [];
}

export function rulingsTable(rulings: readonly VerdictRuling[]): string {
  const cell = (text: string | null): string => (text?.split("\n") ?? []).map(code).join("<br>");
  const rows = rulings.map((ruling) => [
    isNotable(ruling) && ruling.settled === null ? `**${titleOf(ruling)}**` : titleOf(ruling),
    [ruling.test, placeOf(ruling)].flatMap((text) => (text ? [code(text)] : [])).join("<br>"),
    prose(ruling.why),
    cell(ruling.before),
    cell(ruling.after),
  ]);
  return table(["Ruling", "Test", "Why", "Before", "After"], rows);
}
