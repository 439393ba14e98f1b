import { parseShell } from "../../shell/parse.ts";
import { allPipelines, argvOf, type Command } from "../../shell/syntax.ts";

/** These start no other program, open no file for writing, and end when nobody reads their output. */
const READERS = new Set("test [ true false exit echo printf : cat head wc cut tr ls stat grep egrep fgrep".split(" "));

/** Whether a command can neither leave a process behind nor open its output again, as `> /dev/stderr` does. */
export function isSelfContained(command: string): boolean {
  const { pipelines, state } = parseShell(command);
  const isReader = (one: Command): boolean =>
    (one.kind === "test" || READERS.has(argvOf(one)[0] ?? "")) &&
    one.assignments.length + one.redirections.length === 0 &&
    !one.words.some(({ value }) => /\/(?:dev|proc)\//.test(value));
  return (
    state === "whole" &&
    allPipelines(pipelines).every(({ stages, terminator }) => terminator !== "&" && stages.every(isReader))
  );
}
