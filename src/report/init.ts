import type { Draft } from "../app/init.ts";
import { excerpt, plural, shellQuote } from "../text.ts";
import { indent, joinParagraphs } from "./parts/layout.ts";
import { nextLine } from "./parts/outcome.ts";
import type { Style } from "./style.ts";

const FOR_FEATURE =
  "Describe the feature under the title (to have failing checks fixed instead, make each expect `exit 0`)";
const FOR_COMMANDS = "Make sure that a criterion fails until the work is done";

export function renderInit({ path, commands, isFeature, isOnlyGoal, keptAs }: Draft, style: Style): string {
  const heading = `${style.bold(style.green("Wrote"))} ${excerpt(path)} with ${plural(commands.length, "criterion", "criteria")}:`;
  const freeze = `goalcheck freeze${isOnlyGoal ? "" : ` ${shellQuote(excerpt(path))}`}`;
  return joinParagraphs([
    [heading, ...indent(commands.map((command) => excerpt(command)))],
    ...(keptAs ? [[`The closed goal is kept as ${excerpt(keptAs)}.`]] : []),
    nextLine(`${isFeature ? FOR_FEATURE : FOR_COMMANDS}, then run \`${freeze}\`.`, style),
  ]);
}
