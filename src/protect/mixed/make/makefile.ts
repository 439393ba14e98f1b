import { isDeepStrictEqual as isSame } from "node:util";
import { applyEdits, type Edit } from "../../../text.ts";
import { defaultGoal, type MakeStatement, makeWords } from "../../../tools/tasks/make/read.ts";
import { type Format, insertion } from "../format.ts";
import { isBuildPrerequisite, isBuildRule, mergeRule, mergeVariable } from "./merge.ts";
import { namesOnTheWay, sectionStatements, variablesOnTheWay } from "./section.ts";
import { readSide, type Side, type Sides } from "./side.ts";

export const makefile: Format = {
  name: /^(?:GNUm|[Mm])akefile(?:\.\w+)?$|\.(?:mk|mak)$/,
  empty: "",
  restore(frozenText, currentText, { keys: shared, targets }): string {
    const sides = { frozen: readSide(frozenText), current: readSide(currentText) };
    const names = namesOnTheWay(targets, sides.frozen);
    const variables = new Set([...variablesOnTheWay(sides.frozen.rulesMaking(names), sides.frozen), ...shared.flat()]);
    const frozen = sectionStatements(sides.frozen, names, variables);
    const current = sectionStatements(sides.current, names, variables);
    const keys = new Set([...frozen.keys(), ...current.keys()]);
    const edits = [...keys].flatMap((key) => groupEdits(frozen.get(key) ?? [], current.get(key) ?? [], sides));
    const restored = applyEdits(currentText, edits);
    return restored + lostDeclarations(sides.frozen, edits.length > 0 ? readSide(restored) : sides.current, names);
  },
};

/** Brings the worker's statements about one target or variable back to the frozen ones. */
function groupEdits(frozen: MakeStatement[], current: MakeStatement[], sides: Sides): Edit[] {
  const isIntact = frozen.map((old, index) => sourceOf(old, sides.frozen) === sourceOf(current[index], sides.current));
  const unpaired = new Set(current.filter((_, index) => !isIntact[index]));
  const edits = frozen.flatMap((old, index): Edit[] => {
    if (isIntact[index]) return [];
    const merges = [...unpaired]
      .filter((statement) => isSame(statement.conditions, old.conditions) && hasRecipe(statement) === hasRecipe(old))
      .map((statement) => ({ statement, text: merge(old, statement, sides) }));
    const pair = merges.find(({ text }) => text === null) ?? merges[0];
    if (!pair) {
      const mayGo = hasRecipe(old) ? isMadeElsewhere(old, sides) : isSpare(old, sides.frozen);
      return mayGo ? [] : [reinsertion(old, current, sides)];
    }
    unpaired.delete(pair.statement);
    return pair.text === null ? [] : [{ ...pair.statement, text: `${pair.text.trimEnd()}\n` }];
  });
  const mustStayAlone = frozen.some((old) => hasRecipe(old) && !isMadeElsewhere(old, sides));
  const isOverride = (statement: MakeStatement): boolean =>
    statement.kind === "variable"
      ? statement.operator !== "+=" && frozen.some((old) => !isSpare(old, sides.frozen))
      : hasRecipe(statement) && mustStayAlone;
  const removed = [...unpaired].filter((statement) => isOverride(statement) || !isSpare(statement, sides.current));
  return [...edits, ...removed.map((statement) => ({ ...statement, text: "" }))];
}

function sourceOf(statement: MakeStatement | undefined, { text }: Side): string | undefined {
  return statement && [...statement.conditions.flat(), text.slice(statement.start, statement.end)].join("\n");
}

function hasRecipe(statement: MakeStatement): boolean {
  return statement.kind === "rule" && statement.recipe.length > 0;
}

function merge(frozen: MakeStatement, current: MakeStatement, sides: Sides): string | null {
  if (frozen.kind === "rule" && current.kind === "rule") return mergeRule(frozen, current, sides);
  return frozen.kind === "variable" && current.kind === "variable" ? mergeVariable(frozen, current, sides) : null;
}

/** A statement that only says how the product is built, and so may come or go. */
function isSpare(statement: MakeStatement, side: Side): boolean {
  if (statement.kind === "variable") {
    return statement.value !== "" && side.words.split(makeWords(statement.value)).checked.length === 0;
  }
  if (statement.kind !== "rule") return false;
  if (hasRecipe(statement)) return isBuildRule(statement, side);
  const { prerequisites } = statement;
  return (
    prerequisites.length > 0 &&
    prerequisites.every((word) => side.words.isBuildWord(word) && isBuildPrerequisite(word, side))
  );
}

/** A frozen build rule whose file the worker builds by some other rule. */
function isMadeElsewhere(statement: MakeStatement, { frozen, current }: Sides): boolean {
  if (statement.kind !== "rule" || !isBuildRule(statement, frozen)) return false;
  const names = [...frozen.words.expand(statement.targets), ...current.words.expand(statement.targets)];
  return current.rulesMaking(names).some((rule) => isBuildRule(rule, current));
}

/** A rule goes last. Anything else goes where the worker's version is, or else before the rules that may use it. */
function reinsertion(statement: MakeStatement, siblings: MakeStatement[], { frozen, current }: Sides): Edit {
  const own = frozen.text.slice(statement.start, statement.end).trimEnd();
  const lines = [...statement.conditions.flat(), own, ...statement.conditions.map(() => "endif")];
  const anchor = statement.kind === "rule" ? undefined : (siblings[0] ?? current.rules[0]);
  return insertion(anchor?.blockStart ?? current.text.length, `\n${lines.join("\n")}\n`);
}

/** A target that is no longer phony is up to date once a file has its name, and a new first rule takes over `make`. */
function lostDeclarations(frozen: Side, restored: Side, names: string[]): string {
  const phony = ({ rules, words }: Side): string[] =>
    words.expand(rules.flatMap((rule) => (rule.targets.includes(".PHONY") ? rule.prerequisites : [])));
  const stillPhony = new Set(phony(restored));
  const lost = phony(frozen).filter((name) => names.includes(name) && !stillPhony.has(name));
  const goal = defaultGoal(frozen.statements);
  const isGoalLost =
    goal !== undefined &&
    goal !== defaultGoal(restored.statements) &&
    frozen.words.expand([goal]).some((name) => names.includes(name));
  return (lost.length > 0 ? `\n.PHONY: ${lost.join(" ")}\n` : "") + (isGoalLost ? `\n.DEFAULT_GOAL := ${goal}\n` : "");
}
