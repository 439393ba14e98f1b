import { insertAll } from "./insertion.ts";
import { END_STAGE, guardPipe } from "./pipes.ts";
import { END_STEPS, guardSteps } from "./steps.ts";
import { findPipelines } from "./syntax.ts";

/** With this option a pipeline's last stage sets the shell's own variables, which a guarded stage could not. */
const LASTPIPE = /\blastpipe\b/;

/**
 * The script that bash is given for a command: the same, with guards so that a closed pipe is no failure and an
 * early failure is not lost. A command that needs none, or is too intricate to be read, runs as it was written.
 */
export function toScript(command: string): string {
  const pipelines = LASTPIPE.test(command) ? null : findPipelines(command);
  if (!pipelines) return command;
  const pipes = pipelines.flatMap((pipeline) => guardPipe(pipeline, command));
  const steps = guardSteps(pipelines, command);
  const guarded = insertAll(command, [...pipes, ...steps]);
  return (pipes.length > 0 ? `${END_STAGE} ` : "") + guarded + (steps.length > 0 ? END_STEPS : "");
}
