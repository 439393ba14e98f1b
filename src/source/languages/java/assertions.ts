import { type Check, type Claim, claim } from "../../core/language.ts";
import { call, chainOf, type Link, lastName, literal, member, stringOf, type Term } from "../../core/terms.ts";
import { checkForm } from "../common/forms.ts";
import { ofMatcher, ofMock, relationOf } from "../common/matchers.ts";

const FLUENT = /^(?:assertThat\w*|assertWithMessage|thenThrownBy)$/;
/** Links of an AssertJ chain that check nothing. */
const DESCRIBES = /^(?:as|describedAs|withFailMessage|overridingErrorMessage|using\w+|ignoring\w+|and|that)$/;
const NAVIGATES =
  /^(?:(?:flatE|e)xtracting\w*|filteredOn\w*|first|last|element|get|cause|rootCause|size|as[A-Z]\w*|map)$/;
const JUNIT =
  /^assert(?:Not)?(?:(?:Array|Iterable)?Equals|Same|True|False|Null|Throws(?:Exactly)?|InstanceOf)$|^expectThrows$/;

export function check(term: Term): Check | undefined {
  const chain = chainOf(term);
  const last = chain.at(-1);
  if (!last?.args) return undefined;
  const { name, args } = last;
  const before = chain.at(-2);
  const start = chain.findIndex((link) => FLUENT.test(link.name) && link.args);
  if (start !== -1) return ofFluent(chain.slice(start));
  if (name === "fail" && (!before || /^Assert(?:ions)?$/.test(before.name))) return { kind: "fail" };
  if (before?.args && /^(?:verify|should)$/.test(before.name)) return ofVerify(chain, before.args, last);
  if (/^(?:verify|assertAll|assertTimeout\w*)$/.test(name) && (!before || /^(?:Mockito|Assertions)$/.test(before.name)))
    return { kind: "idle" };
  if (before && /^andExpect(?:All)?$/.test(name)) {
    const request = chain[chain.findIndex((link) => link.name.startsWith("andExpect")) - 1] ?? before;
    return claim("==", request.term, args);
  }
  if (/^compare(?!To)[A-Z]/.test(name) && args.length > 1) return { kind: "helper", args };
  if (name === "assertDoesNotThrow" && args[0]) return claim("throws", args[0], [], true);
  return JUNIT.test(name) ? ofJUnit(name, args) : checkForm(term);
}

/** JUnit 4 takes a message first and JUnit 5 last. Both take the expected value before the actual one. */
function ofJUnit(name: string, args: Term[]): Check | undefined {
  const count = /True|False|Null/.test(name) ? 1 : 2;
  const hasMessageFirst =
    (args.length > count && isText(args[0]) && !isText(args.at(-1))) ||
    (args.length > count && isSentence(args[0]) && !isSentence(args.at(-1)));
  const [first, second, tolerance] = hasMessageFirst ? args.slice(1) : args;
  if (!first) return undefined;
  if (count === 1) return ofMatcher(name, first, []);
  const isRough = tolerance?.kind === "literal" && Number.parseFloat(tolerance.value) > 0;
  if (second && isRough) return claim("near", second, [first, tolerance], name.includes("Not"));
  return second && ofMatcher(name.replace("expect", ""), second, [first]);
}

function isText(term: Term | undefined): boolean {
  if (term?.kind === "operation") return term.operator === "+" && term.operands.some(isText);
  return stringOf(term) !== undefined || term?.at.text.startsWith("String.format(") === true;
}

function isSentence(term: Term | undefined): boolean {
  return isText(term) && (stringOf(term)?.includes(" ") ?? true);
}

function ofVerify(chain: Link[], given: Term[], { name, args }: Link): Check | undefined {
  const [mock, mode] = chain.at(-2)?.name === "should" ? [chain.at(-3)?.args?.[0], ...given] : given;
  if (!mock) return undefined;
  const isOnce = mode?.kind === "call" && lastName(mode) === "times" && mode.args[0]?.at.text === "1";
  const isAnyCount = mode?.kind === "call" && lastName(mode) === "atLeast" && mode.args[0]?.at.text === "0";
  return isAnyCount ? { kind: "idle" } : ofMock(mock, name, args ?? [], mode && !isOnce ? [mode] : []);
}

function ofFluent([head, ...links]: Link[]): Check | undefined {
  const last = links.at(-1);
  const given = head?.args ?? [];
  if (!head || !last) {
    const [actual, matcher] = given.slice(-2);
    if (actual && head?.name === "assertThatThrownBy") return claim("throws", given[0] ?? actual);
    return actual && matcher ? ofHamcrest(actual, matcher, false) : { kind: "idle" };
  }
  if (DESCRIBES.test(last.name) || NAVIGATES.test(last.name)) return { kind: "idle" };
  const args = last.args ?? [];
  const thrower = links.find(({ name }) => name === "isThrownBy");
  const actual = (thrower ?? links.find(({ name }) => name === "that") ?? head).args?.[0];
  if (!actual) return { kind: "idle" };
  if (last === thrower) {
    const named = head.name.slice("assertThat".length);
    return claim("throws", actual, given.length > 0 ? given : [literal(actual.at, named)], named === "NoException");
  }
  if (thrower || /Thrown|Code$/.test(head.name))
    return claim("throws", actual, args, last.name === "doesNotThrowAnyException");
  const subject = links
    .filter(({ name }) => NAVIGATES.test(name))
    .reduce((inner, link) => call(inner.at, member(inner.at, inner, link.name), link.args ?? []), actual);
  const [only] = args;
  // The assertions inside `satisfies(x -> …)` have been read already.
  if (/satisf/i.test(last.name) && only?.kind === "operation") return claim("present", subject);
  return ofMatcher(last.name, subject, args);
}

function ofHamcrest(actual: Term, matcher: Term, isNegated: boolean): Claim {
  if (matcher.kind !== "call") return claim("true", matcher, [], isNegated);
  const name = lastName(matcher);
  const [inner] = matcher.args;
  if (inner && (name === "is" || name === "not")) {
    const isReversed = isNegated !== (name === "not");
    const isMatcher =
      inner.kind === "call" &&
      (inner.callee.kind === "name" || /Matchers$/.test(chainOf(inner)[0]?.name ?? "")) &&
      /^[a-z]/.test(lastName(inner));
    return isMatcher ? ofHamcrest(actual, inner, isReversed) : claim("==", actual, [inner], isReversed);
  }
  if (name === "anything") return claim("true", literal(actual.at, "true"), [], isNegated);
  // Hamcrest's `contains` lists every item, in order.
  if (name === "contains") return ofMatcher("containsExactly", actual, matcher.args, isNegated);
  return relationOf(name) === "==" && !inner
    ? claim(name, actual, [], isNegated)
    : ofMatcher(name, actual, matcher.args, isNegated);
}
