import { isDeepStrictEqual as isSame } from "node:util";
import { makeWords, type Rule, type Variable } from "../../../tools/tasks/make/read.ts";
import { type BuildWords, compilerCommand, recipeWords } from "./build-words.ts";
import type { Side, Sides } from "./side.ts";

const MAKES_TARGET = /\$[({]?@/;
const IGNORES_FAILURE = /^[@+\s]*-|\|\|/;
const MAKES_NOTHING = /^[@+\s]*(?:touch|true|:|mkdir|echo[^>]*$)/;
const PREPARES_OUTPUT = /^(?:mkdir|echo)$/;
const NEEDS_SHELL = /[;&|>`]/;

/** A rule that makes a file of the product, as against one that checks it. */
export function isBuildRule(rule: Rule, { words }: Side): boolean {
  const makesFile = (line: string): boolean =>
    !IGNORES_FAILURE.test(line) && (MAKES_TARGET.test(line) || compilerCommand(line)?.rest.length === 0);
  const isHonest = rule.recipe.every((line) => makesFile(line) || isPreparation(line, words));
  const all = [...rule.targets, ...rule.prerequisites, ...rule.recipe.flatMap(recipeWords)];
  return (
    isHonest && rule.recipe.some((line) => makesFile(line) && !MAKES_NOTHING.test(line)) && !words.mentionsCheck(all)
  );
}

/** The frozen rule with the worker's sources and build steps, or null when the worker's rule is just that. */
export function mergeRule(frozen: Rule, current: Rule, sides: Sides): string | null {
  if (isBuildRule(frozen, sides.frozen) && isBuildRule(current, sides.current)) return null;
  const prerequisites = mergePrerequisites(frozen, current, sides);
  const recipe = mergeRecipe(frozen.recipe, current.recipe, sides);
  const isSameForm = frozen.separator === current.separator && isSame(frozen.guards, current.guards);
  if (isSameForm && prerequisites === current.prerequisites && recipe === current.recipe) return null;
  if (frozen.guards.length > 0) return sides.frozen.text.slice(frozen.start, frozen.end);
  const head = [frozen.targets.join(" ") + frozen.separator, ...prerequisites].join(" ");
  return [head, ...recipe].join("\n\t");
}

/** Whether a prerequisite that the worker added can do no more than build the product. */
export function isBuildPrerequisite(word: string, side: Side): boolean {
  const rules = side.rulesMaking(side.words.expand([word]));
  return rules.every((rule) => rule.recipe.length === 0 || isBuildRule(rule, side));
}

function mergePrerequisites(frozen: Rule, current: Rule, sides: Sides): string[] {
  const required = sides.frozen.words.split(frozen.prerequisites).checked;
  const missing = required.filter((word) => !current.prerequisites.includes(word));
  const kept = current.prerequisites.filter(
    (word) => frozen.prerequisites.includes(word) || isBuildPrerequisite(word, sides.current),
  );
  const isWhole = missing.length === 0 && kept.length === current.prerequisites.length;
  // A new test that is a prerequisite may also be linked in, through `$^`.
  const isAddedCheck = (word: string): boolean =>
    !frozen.prerequisites.includes(word) && sides.current.words.mentionsCheck([word]);
  if (isWhole && !kept.some(isAddedCheck)) return current.prerequisites;
  const added = kept.filter((word) => !frozen.prerequisites.includes(word) && !isAddedCheck(word));
  return [...frozen.prerequisites.filter((word) => required.includes(word) || kept.includes(word)), ...added];
}

/** A line that only makes a folder, says something, or compiles the product. */
function isPreparation(line: string, words: BuildWords): boolean {
  const all = recipeWords(line);
  if (NEEDS_SHELL.test(line)) return false;
  return PREPARES_OUTPUT.test(all[0] ?? "") || (compilerCommand(line) !== null && !words.mentionsCheck(all));
}

function mergeRecipe(frozen: string[], current: string[], sides: Sides): string[] {
  const isSpare = (line: string, { words }: Side): boolean => {
    const command = compilerCommand(line)?.command;
    return isPreparation(line, words) && (command ? command.includes("-c") : !line.includes("echo"));
  };
  const [was, is] = [
    frozen.filter((line) => !isSpare(line, sides.frozen)),
    current.filter((line) => !isSpare(line, sides.current)),
  ];
  const compiles = is.flatMap((line) => compilerCommand(line.replace(/^@?-/, "")) ?? []);
  const merged = was.map((line) => {
    const old = compilerCommand(line);
    const worker = old && compiles.shift();
    return old && worker ? [...mergeWords(old.command, worker.command, sides), ...old.rest].join(" ") : line;
  });
  const lostAll = was.length === 0 && frozen.length > 0 && is.length === current.length;
  if (lostAll) return frozen;
  if (isSame(merged.map(recipeWords), is.map(recipeWords))) return current;
  return [...current.filter((line) => isSpare(line, sides.current)), ...merged];
}

/** The frozen words that bear on a check, with the worker's build words. */
function mergeWords(frozen: string[], current: string[], sides: Sides): string[] {
  const [was, is] = [sides.frozen.words.split(frozen), sides.current.words.split(current)];
  if (isSame(was.checked, is.checked)) return current;
  const kept = frozen.filter((word) => was.checked.includes(word) || is.build.includes(word));
  return [...kept, ...is.build.filter((word) => !frozen.includes(word))];
}

/** The frozen variable with the worker's build words, or null when the worker's variable is just that. */
export function mergeVariable(frozen: Variable, current: Variable, sides: Sides): string | null {
  const own = makeWords(current.value);
  const value = mergeWords(makeWords(frozen.value), own, sides);
  const isSameForm =
    frozen.modifiers === current.modifiers && (frozen.operator === "+=") === (current.operator === "+=");
  if (isSameForm && value === own) return null;
  if (frozen.value.includes("\n")) return sides.frozen.text.slice(frozen.start, frozen.end);
  const scope = frozen.targets.length > 0 ? `${frozen.targets.join(" ")}:` : "";
  return [scope, frozen.modifiers, frozen.name, frozen.operator, ...value].filter(Boolean).join(" ");
}
