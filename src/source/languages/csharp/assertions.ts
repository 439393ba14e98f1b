import { type Check, type Claim, claim } from "../../core/language.ts";
import { chainOf, keyOf, type Link, member, stringOf, type Term } from "../../core/terms.ts";
import { checkForm } from "../common/forms.ts";
import { ofMatcher, ofMock, readMatcher, relationOf } from "../common/matchers.ts";

const UNARY = /^(?:true|false|null|empty|single|zero)$/;
const CONSTRAINT = /^(?:Is|Has|Does|Throws|Contains)$/;

/** A call's arguments, apart from its type arguments. */
function split(args: Term[] | null): { values: Term[]; types: Term[] } {
  const isType = (arg: Term): boolean => arg.kind === "pair" && keyOf(arg) === "<>";
  const plain = (arg: Term): Term => (arg.kind === "pair" ? arg.value : arg);
  return {
    values: (args ?? []).filter((arg) => !isType(arg)).map(plain),
    types: (args ?? []).filter(isType).map(plain),
  };
}

export function check(term: Term): Check | undefined {
  const chain = chainOf(term);
  const [before, last] = [chain.at(-2), chain.at(-1)];
  if (!last?.args || !before) return checkForm(term);
  const { values, types } = split(last.args);
  if (/^(?:Classic|Collection|String)?Assert$|^Should$/.test(before.name) && !before.args)
    return ofAssert(before.name, last.name, values, types);
  const should = chain.findLastIndex(({ name, args }) => name === "Should" && args);
  const actual = chain[should - 1]?.term;
  if (actual) return ofFluent(actual, chain.slice(should + 1));
  if (/^Should[A-Z]/.test(last.name)) return ofMatcher(last.name, before.term, [...types, ...values.slice(0, 1)]);
  const mock = chain.at(-3)?.term;
  if (!mock || !before.args || !/^(?:Received|DidNotReceive)/.test(before.name)) return undefined;
  return { ...ofMock(mock, last.name, values, before.args), isNegated: before.name.startsWith("DidNot") };
}

function ofAssert(owner: string, method: string, values: Term[], types: Term[]): Check | undefined {
  const [first, second, third] = values;
  if (method === "Fail") return { kind: "fail" };
  if (/^(?:Skip|Ignore|Inconclusive)$/.test(method)) return { kind: "skip" };
  if (!first || /^(?:Multiple|Equals)$/.test(method)) return { kind: "idle" };
  if (method === "That")
    return second && stringOf(second) === undefined ? ofConstraint(first, second) : claim("true", first);
  const relation = relationOf(method);
  if (relation === "throws")
    return ofMatcher(method, values.find(isRun) ?? first, [
      ...types,
      ...values.filter((value) => value === first && second && !isRun(value)),
    ]);
  if (UNARY.test(readMatcher(method).word) && !(second && isRun(second))) return ofMatcher(method, first, []);
  if (relation === "type" && types.length > 0) return ofMatcher(method, first, types);
  // The assertions inside `All` and `Collection` have been read already.
  if (!second || /^(?:All|Collection)/.test(method)) return claim(method === "Collection" ? "items" : "present", first);
  if (relation === "==" && third?.kind === "literal" && Number.parseFloat(third.value) > 0)
    return claim("near", second, [first, third]);
  const isExpectedFirst = owner !== "CollectionAssert" || relation === "==";
  const isOrdered = /^(?:[<>]=?|inrange)$/.test(relation) || isRun(second) || method.endsWith("OfType");
  return isExpectedFirst && !isOrdered ? ofMatcher(method, second, [first]) : ofMatcher(method, first, values.slice(1));
}

/** A function that has been handed over. */
function isRun(term: Term): boolean {
  return term.kind === "operation" && term.operator === "does";
}

/** NUnit's `Is.Not.EqualTo(1)`, `Has.Count.EqualTo(2)` and `Throws.TypeOf<E>()`. */
function ofConstraint(actual: Term, constraint: Term): Claim {
  const [head, ...links] = chainOf(constraint);
  const given = links.flatMap(({ args }) => [...split(args).types, ...split(args).values]);
  if (!head || !CONSTRAINT.test(head.name)) return claim("true", actual);
  if (head.name === "Throws") {
    const named = links.filter(({ name }) => /.Exception$/.test(name)).map(({ term }) => term);
    return claim("throws", actual, [...named, ...given], links[0]?.name === "Nothing");
  }
  const and = links.findLastIndex(({ name }) => name === "And");
  const [first, ...rest] = links.slice(and + 1).filter(({ name }) => name !== "Not");
  const isNegated = links.slice(and + 1).some(({ name }) => name === "Not" || name === "No");
  const last = rest.at(-1);
  if (first && last && rest.length === 1 && /^(?:Count|Length)$/.test(first.name)) {
    return ofMatcher(last.name, member(actual.at, actual, "size"), given, isNegated);
  }
  const isPlain = first && rest.every(({ name }) => /^(?:AsCollection|Using\w*)$/.test(name));
  return isPlain
    ? ofMatcher(first.name, actual, given, isNegated)
    : claim(links.map(({ name }) => name).join("."), actual, given);
}

/** FluentAssertions takes a reason after the expected value. */
function ofFluent(actual: Term, links: Link[]): Check {
  const last = links.at(-1);
  if (!last) return { kind: "idle" };
  const { values, types } = split(last.args);
  const isThrown = links.slice(0, -1).some(({ name }) => name.startsWith("Throw"));
  if (isThrown) return claim("throws", actual, [...types, ...values.slice(0, 1)]);
  const takesAll = /^(?:Equal|ContainInOrder|BeOneOf|BeInRange|BeApproximately|BeCloseTo)$/.test(last.name);
  const takesNone = UNARY.test(readMatcher(last.name).word) || relationOf(last.name) === "throws";
  return ofMatcher(last.name, actual, [...types, ...(takesAll ? values : takesNone ? [] : values.slice(0, 1))]);
}
