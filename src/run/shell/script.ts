import { parseShell } from "../../shell/parse.ts";
import { allCommands, allLists, argvOf } from "../../shell/syntax.ts";
import { insertAll } from "./insertion.ts";
import { END_STAGE, guardPipe } from "./pipes.ts";
import { END_STEPS, guardSteps } from "./steps.ts";

/** Guards must not take a command past the system's limit on the length of an argument. */
const LONGEST_COMMAND = 10_000;

/**
 * The script that bash is given for a command: the same, with guards so that a closed pipe is no failure and an
 * early failure is not lost. A command that needs none, or is no valid bash, runs as it was written.
 */
export function toScript(command: string, isCheck: (argv: string[]) => boolean = () => false): string {
  if (command.length > LONGEST_COMMAND) return command;
  const { pipelines, state } = parseShell(command);
  // With `lastpipe` a pipeline's last stage sets the shell's own variables, which a guarded stage could not.
  if (state !== "whole" || allCommands(pipelines).some((each) => argvOf(each).includes("lastpipe"))) return command;
  const inPlace = allLists(pipelines, (part) => part.kind === "substitution" && !part.isBackticked);
  const pipes = inPlace.flat().reverse().flatMap(guardPipe);
  const steps = guardSteps(pipelines, isCheck);
  const guarded = insertAll(command, [...pipes, ...steps]);
  return (pipes.length > 0 ? `${END_STAGE} ` : "") + guarded + (steps.length > 0 ? END_STEPS : "");
}
