import type { InstallOptions, TargetResult } from "../app/install.ts";
import type { Change } from "../hosts/targets/target.ts";
import { plain } from "../text.ts";
import type { Style } from "./style.ts";

type Mode = Pick<InstallOptions, "dryRun" | "remove">;

export function renderInstall(results: TargetResult[], mode: Mode, style: Style): string {
  const lines = results.flatMap((result) => targetLines(result, mode, style));
  if (lines.length === 0) return "goalcheck is not installed there: nothing to remove.\n";
  if (mode.dryRun) lines.unshift("A dry run: nothing is written. These would be the changes.", "");
  return `${lines.join("\n")}\n`;
}

function targetLines({ target, changes, skill, problem, advice }: TargetResult, mode: Mode, style: Style): string[] {
  const lines = [
    ...changes.flatMap((change) => [changeLine(change, mode), ...(mode.dryRun ? diffLines(change, style) : [])]),
    ...skill.map((change) => changeLine(change, mode)),
    ...(problem ? [style.yellow(`It will not run yet: ${plain(problem)}.`)] : []),
    ...(advice ? [`${style.cyan("Next:")} ${advice}`] : []),
  ];
  return lines.length === 0 ? [] : [style.bold(target), ...lines.map((line) => `  ${line}`)];
}

function changeLine(change: Change, { remove }: Mode): string {
  const line = (verb: string, rest = ""): string => `${verb.padEnd(9)} ${plain(change.file + rest)}`;
  if (change.kind === "move") return line("moved", ` to ${change.to}`);
  if (change.before === change.after)
    return remove ? line("kept", ": it was edited by hand, so remove it by hand") : line("unchanged");
  if (change.before === null) return line("created");
  return line(change.after === null ? "removed" : "updated");
}

/** An entry is one run of lines, so what lies between the common start and the common end is the whole change. */
function diffLines(change: Change, style: Style): string[] {
  if (change.kind !== "edit") return [];
  const [before = [], after = []] = [change.before, change.after].map((text) => text?.trimEnd().split(/\r?\n/));
  while (before.length > 0 && before.at(-1) === after.at(-1)) for (const lines of [before, after]) lines.pop();
  const firstChange = before.findIndex((line, index) => line !== after[index]);
  const start = firstChange === -1 ? before.length : firstChange;
  const show = (sign: string, line: string): string => `  ${sign} ${plain(line.replaceAll("\t", "  "))}`.trimEnd();
  return [
    ...before.slice(start).map((line) => style.red(show("-", line))),
    ...after.slice(start).map((line) => style.green(show("+", line))),
  ];
}
