import type { Insertion } from "./insertion.ts";
import type { Pipeline } from "./syntax.ts";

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

/** Writers that are meant to run until their reader leaves. */
const ENDLESS = [
  /^(?:timeout \S+ )?(?:yes|watch)(?:\s|$)/,
  /^(?:timeout \S+ )?ping\s(?!.{0,200}-[a-z]?c)/,
  /\b(?:tail|journalctl|logs)\s(?:[^;&|]{0,200}\s)?(?:-[a-z]{0,5}f|--follow)\b/i,
  /\/dev\/(?:u?random|zero)\b/,
  /^[({\s]{0,9}while (?:true|:)\s?[;\n]/,
];

export function guardPipe({ stages, terminator }: Pipeline, command: string): Insertion[] {
  // Nobody reads a background pipeline's exit code, and `$!` has to stay the pid of its last program.
  if (stages.length < 2 || terminator === "&") return [];
  const endless = stages.findIndex(({ start, end }) => ENDLESS.some((form) => form.test(command.slice(start, end))));

  return stages.flatMap(({ start, end }, index) => {
    const drains = index > 0 && (endless === -1 || index <= endless);
    return [
      { at: start, text: `( trap 'goalcheck_end_stage ${drains ? "drain" : "leave"}' EXIT; ( ` },
      { at: end, text: " ) )" },
    ];
  });
}
