import { parseShell } from "../../shell/parse.ts";
import { allCommands, argvOf, type Pipeline, stepsOf } from "../../shell/syntax.ts";
import { effectsOf } from "../../tools/tasks/effects.ts";
import type { Effect } from "../../tools/tasks/types.ts";
import { unquoted } from "./shell.ts";

/** Why a command cannot stand as a check by itself. */
type Obstacle = "placeholder" | "server" | "fragment" | "side effect";

const PLACEHOLDER =
  /(?<!<)<[^\s<>(&|;][^<>|;&]{0,60}(?<!\s|\d)>|\{\{ ?\w+ ?\}\}|(?:^|\s)(?:\.\.\.|…)(?:\s|$)|\bpath\/to\/|^\[[^\s[][^\]]*\]$|\s\[(?:--?\w|[A-Z]{3})[^\]]{0,40}\]|\bYOUR_[A-Z]/;
const FRAGMENT =
  /^(?:node (?:--check|-c)|(?:ba|z)?sh -n|python3? -m py_compile|php -l|ruby -c|git (?:diff|log|show|status)|grep(?: -\S+)*)$/;
const ONLY_INFORMS = ["--help", "--version", "--dry-run"];

export function obstacleOf(command: string): Obstacle | null {
  const bare = unquoted(command);
  if (PLACEHOLDER.test(bare)) return "placeholder";
  const { pipelines } = parseShell(bare);
  if (!endsByItself(pipelines) && stepsOf(pipelines).some((step) => has(step, "serves"))) return "server";
  if (FRAGMENT.test(bare)) return "fragment";
  // A chain that ends in a check may prepare for it.
  return pipelines.slice(-1).some((step) => has(step, "acts")) ? "side effect" : null;
}

/** `isExplicit`: the author wrote what the command must show, and so means it to run and to end. */
export function isRunnable(command: string, isExplicit: boolean): boolean {
  const obstacle = obstacleOf(command);
  if (isExplicit)
    return obstacle === null || obstacle === "side effect" || (obstacle === "fragment" && command.startsWith("git"));
  const steps = stepsOf(parseShell(unquoted(command)).pipelines);
  return obstacle === null && !steps.some((step) => step.stages.length === 1 && has(step, "may-serve"));
}

function has({ stages: [first], isNegated }: Pipeline, effect: Effect): boolean {
  return !isNegated && effectsOf(argvOf(first)).includes(effect);
}

/** It sets a time limit, only informs, or goes on after it has put something in the background. */
function endsByItself(pipelines: Pipeline[]): boolean {
  const words = allCommands(pipelines).flatMap(argvOf);
  const steps = stepsOf(pipelines);
  return (
    words.some(
      (word, index) =>
        ONLY_INFORMS.includes(word.split("=")[0] ?? "") || (word === "timeout" && /^\d/.test(words[index + 1] ?? "")),
    ) || steps.slice(0, -1).some(({ terminator }) => terminator === "&")
  );
}
