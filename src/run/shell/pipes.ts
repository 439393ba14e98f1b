import type { Pipeline } from "../../shell/syntax.ts";
import { isEndless } from "../../shell/utilities.ts";
import type { Insertion } from "./insertion.ts";

/** A writer that has this much more to say after its reader has left is taken to be endless. */
const MOST_DRAINED_BYTES = 2 ** 28;
const BROKEN_PIPE_CODE = 141;

/**
 * Runs when a stage ends. A reader that left early, as `head` and `grep -q` do, reads on, so that the writers reach
 * their true exit codes. A writer that is cut off all the same is forgiven, if its pipe really is closed.
 */
export const END_STAGE = [
  "goalcheck_end_stage() { local code=$? PATH=/usr/bin:/bin:$PATH; set +ex;",
  `if [ $code = ${BROKEN_PIPE_CODE} ]; then trap '' PIPE; echo 2>/dev/null || exit 0;`,
  `elif [ $code$1 = 0drain ] && read -rn1 -d ''; then head -c ${MOST_DRAINED_BYTES} >/dev/null; fi;`,
  "exit $code; };",
].join(" ");

export function guardPipe({ stages, terminator }: Pipeline): Insertion[] {
  // Nobody reads a background pipeline's exit code, and `$!` has to stay the pid of its last program.
  if (stages.length < 2 || terminator === "&") return [];
  const endless = stages.findIndex(isEndless);

  return stages.flatMap(({ start, end }, index) => {
    const drains = index > 0 && (endless === -1 || index <= endless);
    return [
      { at: start, text: `( trap 'goalcheck_end_stage ${drains ? "drain" : "leave"}' EXIT; ( ` },
      { at: end, text: " ) )" },
    ];
  });
}
