/** The lines that `deno test` prints. It frames whatever the tests print, which keeps that apart from its own. */

export const RUNNING = /^running (\d+) tests? from (.*)/;
/** An indented line is a step's. Under `--parallel`, the title starts with the file and with the test's parents. */
export const RESULT =
  /^( {0,80})(\S.{0,1000}) \.\.\. (ok|FAILED|ignored|cancelled|INCOMPLETE)(?: \([^()]{1,60}\)){0,2}$/;
export const UNCAUGHT = /^Uncaught error from (.*) FAILED$/;
export const SUMMARY = /^(?:ok|FAILED) \| (\d+ passed.{0,40} \| \d+ failed.*)/;
export const FRAME_START = /^.*------- (?:(?:pre|post)-test )?output -------$/;
export const FRAME_END = /^.*----- (?:(?:pre|post)-test )?output end -----$/;

/** Without the numbers of steps, which follow in brackets. */
export function withoutSteps(summary: string): string {
  return summary.replace(/ \([^()]*\)/g, "");
}
