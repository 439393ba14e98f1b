import type { MakeStatement, Rule } from "../../../tools/tasks/make/read.ts";
import { isCSource } from "../../file-types.ts";
import { recipeWords } from "./build-words.ts";
import { isBuildRule } from "./merge.ts";
import type { Side } from "./side.ts";

const SPECIAL_TARGETS = new Set([".IGNORE", ".ONESHELL", ".DEFAULT", ".POSIX", ".EXPORT_ALL_VARIABLES"]);
const SPECIAL_VARIABLES = ["SHELL", ".SHELLFLAGS", "MAKEFLAGS", "GNUMAKEFLAGS", "MAKE", "PATH", ".RECIPEPREFIX"];
/** What make's built-in rules use to compile a test that has no recipe of its own. */
const IMPLICIT_VARIABLES = ["CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS"];
const REFERENCE = /(?<!\$)\$[({](?:call\s+)?([\w.-]+)/g;
const HEADER_LISTS = /^\S+\s+(?:\$[({]\w*DEP\w*[)}]|.*\.d[)}]?)$/;
const HARMLESS_DIRECTIVE = /^(?:\$\((?:info|warning|error)\s|vpath\s)/;

/** The targets, with all that they need in the frozen makefile. */
export function namesOnTheWay(targets: string[], frozen: Side): string[] {
  const names = new Set(targets);
  const seen = new Set<Rule>();
  for (const name of names) {
    const rules = frozen.rulesMaking([name]).filter((rule) => !seen.has(rule));
    for (const rule of rules) seen.add(rule);
    const needs = rules.flatMap((rule) => frozen.words.expand(rule.prerequisites));
    for (const need of needs) if (!need.includes("%")) names.add(need);
  }
  return [...names];
}

/** The variables that the frozen checks depend on, defined or not. Of a build rule, only the programs count. */
export function variablesOnTheWay(rules: Rule[], frozen: Side): Set<string> {
  const texts = rules.flatMap((rule) =>
    isBuildRule(rule, frozen)
      ? rule.recipe.map((line) => recipeWords(line)[0] ?? "")
      : [...rule.prerequisites, ...rule.recipe, ...rule.guards, ...rule.conditions.flat()],
  );
  const sources = frozen.words
    .expand(rules.flatMap((rule) => rule.prerequisites))
    .filter((word) => isCSource(word) || word.endsWith(".o"));
  const implicit = frozen.words.mentionsCheck(sources) ? IMPLICIT_VARIABLES : [];
  const names = new Set([...SPECIAL_VARIABLES, ...implicit, ...texts.flatMap(referencesIn)]);
  for (const name of names) {
    for (const statement of frozen.statements) {
      if (statement.kind !== "variable" || statement.name !== name) continue;
      for (const used of [statement.value, ...statement.conditions.flat()].flatMap(referencesIn)) names.add(used);
    }
  }
  return names;
}

const TESTED_VARIABLE = /^(?:else\s+)?ifn?def\s+(\S+)/;

function referencesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE), TESTED_VARIABLE.exec(text)].flatMap((match) => match?.[1] ?? []);
}

/** The statements that bear on the checks, grouped by what they define. */
export function sectionStatements(side: Side, names: string[], variables: Set<string>): Map<string, MakeStatement[]> {
  const rules = new Set(side.rulesMaking(names));
  const keyOf = (statement: MakeStatement): string | null => {
    if (statement.kind === "rule") {
      const bears = rules.has(statement) || statement.targets.some((target) => SPECIAL_TARGETS.has(target));
      return bears ? `rule ${statement.targets.join(" ")}` : null;
    }
    if (statement.kind === "variable") {
      const isInScope =
        statement.targets.length === 0 ||
        statement.targets.some((target) => names.includes(target) || /[%$]/.test(target));
      const bears = isInScope && (variables.has(statement.name) || statement.modifiers.includes("export"));
      return bears ? `variable ${statement.targets.join(" ")} ${statement.name}` : null;
    }
    const isHarmless = (statement.kind === "include" ? HEADER_LISTS : HARMLESS_DIRECTIVE).test(statement.text);
    return isHarmless ? null : statement.text.replace(/\s+/g, " ");
  };
  const groups = new Map<string, MakeStatement[]>();
  for (const statement of side.statements) {
    const key = keyOf(statement);
    if (key !== null) groups.set(key, [...(groups.get(key) ?? []), statement]);
  }
  return groups;
}
