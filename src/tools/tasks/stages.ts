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
    const next = checks[index + 1];
    if ((next && leadsOn(check, next)) || preparesOthers(check.command)) stages.push([check], []);
    else stages.at(-1)?.push(check);
  }
  return stages.filter((stage) => stage.length > 0);
}

/** As in "After `a`, `b` passes". */
export function leadsOn(check: Stageable, next: Stageable): boolean {
  return next.criteria.some((one) => check.criteria.some(({ file, line }) => file === one.file && line === one.line));
}

/** Whether a command builds, installs or changes something that later ones may need. */
export function preparesOthers(command: string): boolean {
  return hasEffect(command, ["builds", ...CHANGES_MORE]);
}

function hasEffect(command: string, effects: Effect[]): boolean {
  const all = allCommands(parseShell(command).pipelines).flatMap((each) => effectsOf(argvOf(each)));
  return all.some((effect) => effects.includes(effect));
}
