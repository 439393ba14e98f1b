import { allCommands, argvOf, type Command, type Pipeline } from "../../shell/syntax.ts";
import { handlesFailure, isPredicate, isSearch, isTrue, mayFail, programOf } from "../../shell/utilities.ts";
import type { Insertion } from "./insertion.ts";

/** Ends a command of several steps. All of them have run by then, so that one that cleans up is never left out. */
export const END_STEPS = `

goalcheck_last=$?
[ $goalcheck_last != 0 ] || [ -z "\${goalcheck_failed-}" ] && exit $goalcheck_last
echo 'goalcheck: an earlier step of this command did not succeed' >&2
exit $goalcheck_failed`;

const LOOK_UPS = ["which", "type", "command"];

/**
 * Bash reports only the last step's exit code. Here a line of its own counts too, and so does a check before a `;`,
 * unless the command shows that its author expects the failure. `isCheck` knows the checks that are no utilities.
 */
export function guardSteps(steps: Pipeline[], isCheck: (argv: string[]) => boolean): Insertion[] {
  if (allCommands(steps).some(handlesFailure)) return [];
  return steps.flatMap((step, index) => {
    const next = steps[index + 1];
    if (!next || step.stages.length === 0 || next.stages.every(isTrue) || ![";", "\n"].includes(step.terminator))
      return [];
    const [first] = step.stages;
    if (step.stages.some(putsOutputAside) || (!step.isNegated && mayFail(argvOf(first)))) return [];
    const checks = (command: Command): boolean => isPredicate(command) || isCheck(argvOf(command));
    const counts = step.isNegated || outcomesOf([step]).some(checks);
    if (!counts && (step.terminator === ";" || isCondition(steps[index - 1]))) return [];
    return [{ at: step.end, text: ` || goalcheck_failed=\${goalcheck_failed:-$?}` }];
  });
}

/** The commands whose exit code can become that of the steps: not what is substituted, defined or branched on. */
function outcomesOf(steps: Pipeline[]): Command[] {
  return steps
    .flatMap(({ stages }) => stages)
    .flatMap((stage) => (stage.kind === "function" ? [] : [stage, ...outcomesOf(stage.body.slice(-1))]));
}

/** Output that is put aside is there for a later step to judge, and a silenced step is expected to complain. */
function putsOutputAside({ redirections }: Command): boolean {
  return redirections.some(
    ({ operator, target }) => /(?<!<)>>?\|?$/.test(operator) && (target.value !== "/dev/null" || operator === "2>"),
  );
}

/** As in `[ -f .env ] && . ./.env`. */
function isCondition(step: Pipeline | undefined): boolean {
  const [first] = step?.terminator === "&&" ? step.stages : [];
  if (!first) return false;
  const argv = argvOf(first);
  return first.kind === "test" || isSearch(argv) || ["test", "[", ...LOOK_UPS].includes(programOf(argv));
}
