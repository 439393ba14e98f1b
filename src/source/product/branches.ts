import { childrenOf, lastName, literal, type Term } from "../core/terms.ts";
import { type Outline, placeOf, type Spot, stepsOf, termsIn } from "./spots.ts";
import type { Choice } from "./types.ts";
import { listed, valuesOf } from "./values.ts";

/** One way for a condition to hold: these values, all at once. */
type Match = Pick<Choice, "keys" | "selector">;

const EQUALS = /^(?:(?:is|deep|strict|sequence)*(?:equals?|eql?)(?:ignorecase|fold)?|startswith|hasprefix|test)$/;
const CONTAINS = /^(?:includes?|contains|has|member)$/;
/** A case of a `match` that its language leaves as it is written: the patterns, and then the result. */
const ARM = /^(?:case_clause|match_arm|switch_expression_arm|in_clause)$/;
const MOST_MATCHES = 64;

/** The branches that fixed values lead into: of an `if`, a switch, a ternary, or a condition that is returned. */
export function branchesAt(spot: Spot, outline: Outline): Choice[] {
  const { term, within } = spot;
  const choose = (
    condition: Term,
    result: Term | null | undefined,
    matches = matchesOf(condition, outline),
  ): Choice[] => {
    const given = matches.length > 0 && result ? outcomeOf(result) : undefined;
    const isFixed = given !== undefined && lastName(given) !== within?.name;
    return matches.map(({ keys, selector }) => ({
      ...placeOf(spot, condition.at),
      form: "branch",
      keys,
      answer: isFixed ? valuesOf(given, outline) : null,
      selector,
      group: `${within?.term.at.start} ${selector}`,
    }));
  };
  const either = (condition: Term, yes: Term | undefined, no: Term | null | undefined): Choice[] => {
    const opposite = oppositeOf(condition);
    return opposite ? choose(opposite, no) : choose(condition, yes);
  };

  if (term.kind === "if") return either(term.condition, term.yes, term.no ?? stepAfter(spot));
  if (term.kind === "exit" && term.value)
    return either(term.value, literal(term.at, "true"), literal(term.at, "false"));
  const [first, second, third] = term.kind === "operation" ? term.operands : [];
  if (term.kind !== "operation" || !first) return [];
  if (term.operator === "?") return either(first, second, third);
  const keys = ARM.test(term.operator) ? valuesOf(first, outline) : null;
  return keys?.length ? choose(first, term.operands.at(-1), [{ keys, selector: "" }]) : [];
}

function oppositeOf(condition: Term): Term | undefined {
  if (condition.kind !== "operation") return undefined;
  if (condition.operator === "!=") return { ...condition, operator: "==" };
  return condition.operator === "!" ? condition.operands[0] : undefined;
}

function stepAfter({ term, parent }: Spot): Term | undefined {
  const steps = parent?.term.kind === "block" ? parent.term.steps : [];
  const next = steps[steps.indexOf(term) + 1];
  return next?.kind === "exit" ? next : undefined;
}

/** What a branch returns, stores or prints. To throw is no answer. */
function outcomeOf(branch: Term): Term | undefined {
  const last = stepsOf(branch).findLast((step) => step.kind !== "exit" || step.value);
  if (last?.kind === "exit" || last?.kind === "bind") return last.value ?? undefined;
  return last?.kind === "throw" ? undefined : last;
}

function matchesOf(condition: Term, outline: Outline): Match[] {
  const [left, right] = sidesOf(condition);
  if (!left) return [];
  const relation = relationOf(condition);
  if (relation === "case") return matchesOf(left, outline);
  if (relation === "||" || relation === "&&") {
    const each = childrenOf(condition).map((part) => matchesOf(part, outline));
    return relation === "||" ? each.flat() : each.reduce(together);
  }
  if (!right || (relation !== "==" && relation !== "contains")) return [];
  const options = relation === "contains" ? listed(left, outline) : undefined;
  const pairs = options?.slice(0, MOST_MATCHES).map((option) => [option, right]) ?? [
    [left, right],
    [right, left],
  ];
  return pairs.flatMap(([fixed, free]) => {
    const value = fixed?.kind === "name" ? (outline.constants.get(fixed.name) ?? fixed) : fixed;
    const keys = value && valuesOf(value, outline);
    return keys?.length && free && !valuesOf(free, outline) ? [{ keys, selector: selectorOf(free) }] : [];
  });
}

function together(some: Match[], others: Match[]): Match[] {
  if (some.length === 0 || others.length === 0) return [...some, ...others];
  const all = some.flatMap((one) => others.map(({ keys }) => ({ ...one, keys: [...one.keys, ...keys] })));
  return all.slice(0, MOST_MATCHES);
}

function relationOf(term: Term): string {
  if (term.kind === "operation") return { is: "==", "===": "==", in: "contains" }[term.operator] ?? term.operator;
  const word = lastName(term).toLowerCase().replace(/[_?]/g, "");
  return EQUALS.test(word) ? "==" : CONTAINS.test(word) ? "contains" : "";
}

/** For `contains`, the container comes first. */
function sidesOf(term: Term): Term[] {
  if (term.kind === "operation") return term.operator === "in" ? term.operands.toReversed() : term.operands;
  if (term.kind !== "call") return [];
  return term.callee.kind === "member" && term.args.length === 1 ? [term.callee.object, ...term.args] : term.args;
}

/** `text` for `text.trim()` and for `String(text)`. */
export function selectorOf(term: Term): string {
  if (term.kind === "call") {
    const subject = term.args[0] ?? (term.callee.kind === "member" ? term.callee.object : undefined);
    return subject && subject.kind !== "literal" ? selectorOf(subject) : lastName(term);
  }
  return termsIn(term).map(lastName).find(Boolean) ?? "";
}
