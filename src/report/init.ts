import { excerpt, plural } from "../text.ts";
import { indent, joinParagraphs } from "./parts/layout.ts";
import { nextLine } from "./parts/outcome.ts";
import type { Style } from "./style.ts";

const NEXT = "Make sure that a criterion fails until the work is done, then run `goalcheck freeze`.";

export function renderInit(path: string, commands: string[], style: Style): string {
  const heading = `${style.bold(style.green("Wrote"))} ${excerpt(path)} with ${plural(commands.length, "criterion", "criteria")}:`;
  return joinParagraphs([[heading, ...indent(commands.map((command) => excerpt(command)))], nextLine(NEXT, style)]);
}
