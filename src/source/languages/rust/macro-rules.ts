/** A `macro_rules!` is read as a function. With several rules it is overloaded by the number of arguments. */

import type { Lower } from "../../core/language.ts";
import { ancestor, descendants, field, parts, type Syntax } from "../../core/syntax.ts";
import { block, lambda, name, type Term } from "../../core/terms.ts";
import { returning } from "../common/forms.ts";
import { insideOf, macroName, readFragment } from "./fragments.ts";
import { isTestFunction, itemsIn } from "./items.ts";

const CHECKS = /\b(?:assert\w*|panic)!/g;

export function lowerMacroRules(definition: Syntax, down: Lower): Term {
  const functions = [...overloadsOf(definition)].flatMap(([title, rule]) => lowerRule(rule, title, down) ?? []);
  const [only, ...others] = functions;
  return only && others.length === 0 ? only : block(definition, functions);
}

/** The definition that an invocation can see in its own file. */
export function definitionOf(invocation: Syntax): Syntax | undefined {
  const word = macroName(invocation);
  const defines = (one: Syntax): boolean => one.type === "macro_definition" && field(one, "name")?.text === word;
  return ancestor(invocation, ({ children }) => children.some(defines))?.children.findLast(defines);
}

/** The name of the function that an invocation with so many arguments calls. */
export function calleeOf(invocation: Syntax, count: number): Term {
  const plain = `${macroName(invocation)}!`;
  const definition = definitionOf(invocation);
  return name(invocation, definition && overloadsOf(definition).has(plain + count) ? plain + count : plain);
}

/** `name!` is the rule that checks the most, and `name!2` is the one for two arguments, where that is another. */
function overloadsOf(definition: Syntax): Map<string, Syntax> {
  const plain = `${field(definition, "name")?.text}!`;
  const checksIn = (rule: Syntax): number => rule.text.match(CHECKS)?.filter((word) => word !== plain).length ?? 0;
  const rules = parts(definition)
    .filter(({ type }) => type === "macro_rule")
    .sort((a, b) => checksIn(b) - checksIn(a));
  const [main] = rules;
  const overloads = new Map(main ? [[plain, main]] : []);
  for (const rule of rules) {
    const count = countOf(rule);
    if (count !== null && main && count !== countOf(main) && !overloads.has(plain + count)) {
      overloads.set(plain + count, rule);
    }
  }
  return overloads;
}

function variablesOf(pattern: Syntax): Syntax[] {
  return descendants(pattern).filter(({ type }) => type === "metavariable");
}

/** How many arguments a rule takes; null where it repeats some. */
function countOf(rule: Syntax): number | null {
  const pattern = field(rule, "left") ?? rule;
  const repeats = (one: Syntax): boolean => one.type === "token_repetition_pattern" && variablesOf(one).length > 0;
  return descendants(pattern).some(repeats) ? null : variablesOf(pattern).length;
}

function lowerRule(rule: Syntax, title: string, down: Lower): Term | undefined {
  const tree = field(rule, "right");
  const body = tree && readFragment(tree, asCode(tree))?.body;
  if (!body) return undefined;
  const params = variablesOf(field(rule, "left") ?? rule).map((one) => name(one, one.text.replace("$", "_")));
  const test = itemsIn(body).find(isTestFunction);
  const steps = test ? down(field(test.node, "body")) : returning(down(body));
  return { ...lambda(title.endsWith("!") ? (rule.parent ?? rule) : rule, params, steps), name: title };
}

/** `$x` becomes `_x`, and a repetition `$( … ),*` is read once. */
function asCode(tree: Syntax): string {
  const blank = (code: string, from: number, to: number): string =>
    code.slice(0, from - tree.start) + " ".repeat(to - from) + code.slice(to - tree.start);
  return descendants(tree)
    .filter(({ type }) => type === "token_repetition")
    .reduce(
      (code, { start, end, text }) => blank(blank(code, start, start + 2), start + text.lastIndexOf(")"), end),
      insideOf(tree),
    )
    .replaceAll("$", "_");
}
