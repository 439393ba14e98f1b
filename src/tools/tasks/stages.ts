import { parseShell } from "../../shell/parse.ts";
import { allCommands, allPipelines, argvOf } from "../../shell/syntax.ts";
import { effectsOf } from "./effects.ts";
import type { Effect } from "./types.ts";

const CHANGES_MORE: Effect[] = ["installs", "changes-services", "edits-files"];

interface Stageable {
  command: string;
  criteria: { file: string | null; line: number }[];
}

/** Whether a command turns sources into what others run, and does nothing that could not be done again in a copy. */
export function isBuild(command: string): boolean {
  const isInBackground = allPipelines(parseShell(command).pipelines).some(({ terminator }) => terminator === "&");
  return hasEffect(command, ["builds"]) && !hasEffect(command, CHANGES_MORE) && !isInBackground;
}

/** Splits checks, in order, into stages whose members may run side by side. */
export function stagesOf<Check extends Stageable>(checks: Check[]): Check[][] {
  const stages: Check[][] = [[]];
  for (const [index, check] of checks.entries()) {
    // As in "After `a`, `b` passes".
    const leadsOn = checks[index + 1]?.criteria.some((next) =>
      check.criteria.some(({ file, line }) => file === next.file && line === next.line),
    );
    if (leadsOn || hasEffect(check.command, ["builds", ...CHANGES_MORE])) stages.push([check], []);
    else stages.at(-1)?.push(check);
  }
  return stages.filter((stage) => stage.length > 0);
}

function hasEffect(command: string, effects: Effect[]): boolean {
  const all = allCommands(parseShell(command).pipelines).flatMap((each) => effectsOf(argvOf(each)));
  return all.some((effect) => effects.includes(effect));
}
