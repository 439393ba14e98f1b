import type { Insertion } from "./insertion.ts";
import type { Pipeline } from "./syntax.ts";

/** Ends a command of several steps. All of them have run by then, so that one that cleans up is never left out. */
export const END_STEPS = `

goalcheck_last=$?
[ $goalcheck_last != 0 ] || [ -z "\${goalcheck_failed-}" ] && exit $goalcheck_last
echo 'goalcheck: an earlier step of this command did not succeed' >&2
exit $goalcheck_failed`;

/** The author deals with exit codes. */
const HANDLES_FAILURE = /\$\{?\?|PIPESTATUS|\bset [+-][a-z]{0,9}e|\berrexit\b|\bERR\b/;
const ALWAYS_TRUE = /^(?:true|:)$/;
/** A step that is run for nothing but its exit code. */
const CHECK =
  /^(?:\[|(?:diff|cmp|false)\b|[ef]?grep\s(?:.{0,200}\s)?-[a-z]{0,5}q|curl\s(?:.{0,200}\s)?-(?:[a-z]{0,5}f|-fail))|test|spec\b|check|lint|valid|verif|\b(?:tsc|mypy|pyright|ruff|flake8|jest|mocha|phpunit|clippy|vet)\b/i;
/** A step that fails as a matter of course, such as when there is nothing to remove or to find. */
const MAY_FAIL =
  /^(?:rm|rmdir|mkdir|kill|pkill|killall|fuser|wait|unset|which|timeout|deactivate|docker (?:rm|stop|kill))\b|^(?:[ef]?grep|rg)\s(?!(?:.{0,200}\s)?-[a-z]{0,5}q)/;
/** Steps that only prepare, whatever their arguments are called. */
const PREPARES = /^(?:cd|cp|mv|ls|cat|touch|echo|export|source|\.)\s|^\w+=\S*$/;
/** Output that is put aside is there for a later step to judge, and a silenced step is expected to complain. */
const REDIRECTED = />(?!&|\s?\/dev\/null)|2>\s?\/dev\/null/;
/** As in `[ -f .env ] && . ./.env`. */
const CONDITION = /^(?:[[!]|(?:test|which|type|command|[ef]?grep)\s)/;
/** `./app --invalid` validates nothing. */
const BAD_INPUT = /\b(?:in|non)-?valid/i;

/**
 * Bash reports only the last step's exit code. Here a line of its own counts too, and so does a check before a `;`,
 * unless the command shows that its author expects the failure.
 */
export function guardSteps(pipelines: Pipeline[], command: string): Insertion[] {
  if (HANDLES_FAILURE.test(command)) return [];
  const steps = pipelines.filter(({ isTopLevel }) => isTopLevel);
  const textOf = ({ stages }: Pipeline): string => command.slice(stages[0]?.start, stages.at(-1)?.end);

  return steps.flatMap((step, index) => {
    const next = steps[index + 1];
    if (!next || ALWAYS_TRUE.test(textOf(next)) || ![";", "\n"].includes(step.terminator)) return [];
    const text = textOf(step);
    if (MAY_FAIL.test(text) || REDIRECTED.test(text)) return [];
    const isCheck = CHECK.test(text) && !PREPARES.test(text) && !BAD_INPUT.test(text);
    const previous = steps[index - 1];
    const isConditional = previous?.terminator === "&&" && CONDITION.test(textOf(previous));
    if (!isCheck && (step.terminator === ";" || isConditional)) return [];
    return [{ at: step.stages.at(-1)?.end ?? 0, text: ` || goalcheck_failed=\${goalcheck_failed:-$?}` }];
  });
}
