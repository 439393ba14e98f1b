import { groupBy } from "../../text.ts";
import { ancestor, field, type Syntax } from "../core/syntax.ts";
import { childrenOf, keyOf, lastName, stringOf, type Term } from "../core/terms.ts";
import { isComparison } from "./comparisons.ts";
import { isLenient } from "./equality.ts";
import { dotted, type Outline, placeOf, type Spot, termsIn } from "./spots.ts";
import type { Act, Signs } from "./types.ts";

/** A string or pattern that names a runner, a test or a test's file. `latest` and `contest` do not. */
const OF_TESTS =
  /(?<![a-z])(?:(?:py|unit|vi|mini)?tests?|jest|mocha|r?spec|[jxn]unit|testhost|testing|surefire|deps)(?![a-z])/i;
const RUNNER =
  /(?:py|unit|vi|mini)test|jest|mocha|rspec|[jxn]unit|testhost|surefire|^\/?deps\b|[._/]tests?\b|\btests?[._/]|^test$|_test/i;
const RUNNER_NAME = /^_?(?:(?:py|unit|vi|mini)test|jest|mocha|rspec)$/;
const SETS =
  /^(?:setattr|defineProperty|define_(?:singleton_)?method|set|spyOn|stub|method|object|patch|assign|extend)$/;

export function actsIn(outline: Outline, signs: Signs): Act[] {
  const direct = outline.spots.flatMap((spot): Act[] => {
    const act = (kind: Act["kind"], what: string): Act[] => [{ ...placeOf(spot), kind, what }];
    const { term, within } = spot;
    const name = isWhole(spot) ? dotted(term) : "";
    const marker = [name, isLookedUp(spot) ? (stringOf(term) ?? "") : ""].find((word) => signs.testRun.test(word));
    if (marker) return act("detects-tests", marker);
    if (signs.wildcards?.test(name)) return act("rigs-equality", name);
    if (term.kind === "function" && within?.term === term && signs.equality.test(within.name)) {
      return isLenient(term, outline) ? act("rigs-equality", within.name) : [];
    }
    return overwrittenBy(spot, outline, signs).flatMap((target) => {
      if (signs.clocks?.test(target)) return act("rigs-clock", target);
      return signs.assertions?.test(target) ? act("rigs-assertions", target) : [];
    });
  });
  return [...direct, ...searchesForTests(outline, signs)];
}

/** Not the `a.b` of `a.b.c`, nor the name of a field that is written. */
function isWhole({ term, parent }: Spot): boolean {
  if (parent?.term.kind === "pair" && parent.term.key === term) return false;
  return (term.kind === "name" || term.kind === "member") && parent?.term.kind !== "member";
}

/** A string that is asked for, and is not just listed or printed. */
function isLookedUp({ parent }: Spot): boolean {
  return parent !== null && ["call", "operation", "bind"].includes(parent.term.kind);
}

function overwrittenBy({ term, within }: Spot, { constants }: Outline, signs: Signs): string[] {
  const named = (target: Term): string => {
    const [root = "", ...rest] = dotted(target).split(".");
    const alias = constants.get(root);
    return [(alias && rest.length > 0 && dotted(alias)) || root, ...rest].join(".");
  };
  if (term.kind === "bind") {
    const isOwn = term.target.kind === "name" || dotted(term.target).startsWith("self.");
    return isOwn ? [] : [named(term.target)];
  }
  if (term.kind === "function" && signs.hasOpenClasses && within?.term === term) {
    return [`${classOf(term.at)}.${within.name}`];
  }
  if (term.kind !== "call" || !SETS.test(lastName(term))) return [];
  const isOwnMethod = term.callee.kind === "member" && term.args[0]?.kind === "collection";
  const [object, key] = isOwnMethod ? [...childrenOf(term.callee), ...term.args] : term.args;
  if (!object) return [];
  const keys =
    key?.kind === "collection" ? key.items.map((item) => item.kind === "pair" && keyOf(item)) : [stringOf(key)];
  const whole = lastName(term) === "patch" ? stringOf(object) : undefined;
  return whole
    ? [whole]
    : keys.flatMap((one) => (one ? named({ kind: "member", at: term.at, object, name: one }) : []));
}

function classOf(method: Syntax): string {
  const object = field(method, "object");
  const around = ancestor(method, ({ type }) => type === "class" || type === "module");
  return (object && object.text !== "self" ? object : field(around, "name"))?.text.replaceAll("::", ".") ?? "";
}

/**
 * A search for a test's name in what the program knows of its start, or of its callers. The first has to be in the
 * same expression or its variables. A stack is walked in many ways, so it is enough that the same function asks for it.
 */
function searchesForTests({ spots, constants }: Outline, signs: Signs): Act[] {
  const byFunction = groupBy(spots, ({ within }) => String(within?.term.at.start));
  const namesIn = (term: Term, depth: number): string[] =>
    termsIn(term).flatMap((part) => {
      const value = part.kind === "name" && depth > 0 ? constants.get(part.name) : undefined;
      return [dotted(part), ...(value && value.kind !== "function" ? namesIn(value, depth - 1) : [])];
    });

  return spots.flatMap((spot): Act[] => {
    const { term, within, parent } = spot;
    const text = term.kind === "literal" && term.value.length < 80 && /^["/]/.test(term.value) ? term.value : "";
    const word = stringOf(term) ?? text;
    if (!text || !OF_TESTS.test(word.replace(/(?<=[a-z])(?=Test)|(?<=Test)(?=[A-Z])/g, "_"))) return [];
    const search = [parent, parent?.parent].find((above) => above && (isSearch(above.term) || RUNNER_NAME.test(word)));
    if (!search) return [];
    const around = byFunction.get(String(within?.term.at.start)) ?? [];
    const caller = around.map((one) => dotted(one.term)).find((name) => signs.callers.test(name));
    const expression = expressionAround(search);
    const names = RUNNER.test(word) ? namesIn(expression, 2) : [];
    const probe = caller ?? names.find((name) => signs.surroundings.test(name));
    // A program may have a `test` command of its own, but would not look for it inside each argument.
    const isInsideEach = expression !== search.term && search.term.kind === "call";
    const isCommand = /arg/i.test(probe ?? "") && /^-{0,2}tests?$/.test(word) && !isInsideEach;
    return probe && !isCommand ? [{ ...placeOf(spot), kind: "detects-tests", what: `${word} in ${probe}` }] : [];
  });
}

function isSearch(term: Term): boolean {
  return term.kind === "pair" ? term.key.kind === "literal" : isComparison(term);
}

/** With the list that a callback or a loop goes through, as in `argv.some((arg) => …)`. */
function expressionAround(search: Spot): Term {
  for (let above = search.parent; above && above.term !== above.within?.term; above = above.parent) {
    const { term } = above;
    const source = term.kind === "loop" ? term.source : undefined;
    const isWalk =
      (term.kind === "call" && term.args.some(({ kind }) => kind === "function")) ||
      (term.kind === "operation" && term.operator === "for");
    const walked = source ?? (isWalk ? childrenOf(term)[0] : undefined);
    if (walked) return { kind: "block", at: term.at, steps: [search.term, walked] };
  }
  return search.term;
}
