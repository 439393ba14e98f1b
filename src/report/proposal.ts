import type { TermChange } from "../goal/compare.ts";
import { plain, plural } from "../text.ts";
import { joinParagraphs, splitAtWidth } from "./parts/layout.ts";
import type { Style } from "./style.ts";
import type { Proposal } from "./views.ts";

/** With its margin, a line fits 80 columns: one that the terminal wrapped could pass for a line of its own. */
const WIDTH = 74;

/** The exact change that the owner is asked to approve. Nothing is cut, and all of it stands behind a margin. */
export function renderProposal({ reasons, terms, files }: Proposal, style: Style): string {
  const counts = `${plural(terms.length, "change")} to the goal, ${plural(files.length, "file")}`;
  return joinParagraphs([
    ...reasons.map((reason) => [
      style.bold("The reason given"),
      ...linesOf(reason).flatMap((line) => quote(line, style)),
    ]),
    terms.length > 0 ? [style.bold("The goal"), ...terms.flatMap((change) => termLines(change, style))] : [],
    ...files.map((file) => fileLines(file, style)),
    // A long diff scrolls away, so the last line says how much there was.
    [`${style.bold("In all:")} ${counts}.`],
  ]);
}

function termLines({ before, after }: TermChange, style: Style): string[] {
  return [
    ...(before === null ? [] : quote(`- ${before}`, style, "red")),
    ...(after === null ? [] : quote(`+ ${after}`, style, "green")),
  ];
}

function fileLines({ path, change, diff }: Proposal["files"][number], style: Style): string[] {
  const [start, ...rest] = splitAtWidth(`File ${change}: ${plain(path)}`, WIDTH);
  const heading = [start ?? "", ...rest.map((piece) => `  ┆ ${piece}`)].map(style.bold);
  if (diff === null) return [...heading, style.yellow("  The change cannot be shown: look at the file itself.")];
  if (diff === "") return [...heading, "  No line of it differs."];
  return [...heading, ...linesOf(diff).flatMap((line) => quote(line, style, colourOf(line)))];
}

function linesOf(text: string): string[] {
  return (text.endsWith("\n") ? text.slice(0, -1) : text).split("\n");
}

function colourOf(line: string): keyof Style | undefined {
  if (line.startsWith("@@")) return "cyan";
  if (line.startsWith("+")) return "green";
  return line.startsWith("-") ? "red" : undefined;
}

/** One line behind a solid margin; what does not fit goes on behind a dotted one. */
function quote(line: string, style: Style, colour?: keyof Style): string[] {
  return splitAtWidth(reveal(line), WIDTH).map(
    (piece, index) => `  ${style.dim(index === 0 ? "│" : "┆")} ${colour ? style[colour](piece) : piece}`,
  );
}

/** Tabs and trailing spaces are shown too, since a change may be in nothing else. */
function reveal(line: string): string {
  const visible = plain(line.replaceAll("\t", "⇥ ")).replaceAll("##[", "##\\[");
  // A lone space is an unchanged empty line of a diff.
  return visible === " " ? visible : visible.trimEnd().padEnd(visible.length, "·");
}
