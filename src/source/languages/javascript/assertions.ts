import { type Check, claim } from "../../core/language.ts";
import { chainOf, collection, type Link, literal, member, stringOf, type Term } from "../../core/terms.ts";
import { isAnnotation, isTestContext } from "./context.ts";

/** The relation that each matcher or assert method states, once `to`, `be`, `have`, `is` and `not` are taken off. */
const RELATIONS: [RegExp, string][] = [
  [/^(?:|(?:deep|strict|loose)*(?:equals?|eql|eq)|same|strictsame|equaltypeof|text|value)$/, "=="],
  [/^(?:ok|truthy|assert)$/, "true"],
  [/^(?:defined|exists?|inthedocument)$/, "present"],
  [/^(?:an?|instanceof|typeof|type|function|object|array|string|number|boolean)$/, "type"],
  [/^(?:throws?|throwsasync|throwerror|rejects|rejected|rejectedwith|throwerrormatching\w*)$/, "throws"],
  [/(?:snap|screen)shot$/, "snapshot"],
  [/^(?:contains?|includes?|containequal|containtext)$/, "contains"],
  [/^(?:match|matches|regex)$/, "matches"],
  [/^(?:greaterthan|above|gt)$/, ">"],
  [/^(?:greaterthanorequal|least|atleast|gte)$/, ">="],
  [/^(?:lessthan|below|lt)$/, "<"],
  [/^(?:lessthanorequal|most|atmost|lte)$/, "<="],
];
const VALUES = /^(?:true|false|null|undefined|nan)$/;
/** What a test's context offers in ava, tape and tap. */
const CONTEXT_METHOD =
  /^(?:is|not|ok|true|false|truthy|falsy|assert|like|regex|match|snapshot|error|ifError|same|strictSame|has|type|rejects|resolves|(?:not|doesNot)[A-Z]\w*|\w*[eE]quals?|throws\w*)$/;
/** The functions of Deno's standard library, each with the method of `assert` that states the same. */
const STANDARD_ASSERTS = new Map(
  Object.entries({
    assertEquals: "equal",
    assertStrictEquals: "equal",
    assertNotEquals: "notEqual",
    assertNotStrictEquals: "notEqual",
    assertAlmostEquals: "closeTo",
    assertFalse: "falsy",
    assertExists: "exists",
    assertInstanceOf: "instanceOf",
    assertStringIncludes: "include",
    assertArrayIncludes: "include",
    assertObjectMatch: "like",
    assertMatch: "match",
    assertNotMatch: "notMatch",
    assertGreater: "above",
    assertGreaterOrEqual: "atLeast",
    assertLess: "below",
    assertLessOrEqual: "atMost",
  }),
);
const CHAI_PROPERTY =
  /^(?:ok|true|false|null|undefined|NaN|exist|empty|called\w*|rejected|fulfilled|finite|frozen|sealed)$/;

export function check(term: Term): Check | undefined {
  const chain = chainOf(term);
  const last = chain.at(-1);
  if (!last) return undefined;
  if (last.args && isAnnotation(chain, last.args)) return { kind: "skip", when: last.args[0] };
  if (chain[0]?.name === "cy") return ofCommand(chain, term);
  const root = chain.findLastIndex(({ name, args }, index) => isExpect(name, chain[index - 1]) && args);
  if (last.name === "expect" && last.args && chain.slice(0, -1).some(({ args }) => args)) return ofRequest(chain);
  const subject = chain[root]?.args?.[0];
  if (root !== -1) return subject ? ofMatcher(subject, chain.slice(root + 1), term) : ofBareExpect(last);
  const should = chain.findIndex(({ name }) => name === "should");
  const before = chain[should - 1];
  if (before && should < chain.length - 1) return ofMatcher(before.term, chain.slice(should + 1), term);
  if (!last.args) return undefined;
  return ofStandard(last.name, last.args, term) ?? ofMethod(chain, last.name, last.args, term);
}

function isExpect(name: string, before: Link | undefined): boolean {
  return /^(?:expect|expectTypeOf)$/.test(name) || (before?.name === "expect" && /^(?:soft|poll|element)$/.test(name));
}

function ofBareExpect({ name }: Link): Check {
  return { kind: name === "fail" ? "fail" : "idle" };
}

/** `request(app).get("/").expect(200)` */
function ofRequest(chain: Link[]): Check | undefined {
  const request = chain[chain.findIndex(({ name }) => name === "expect") - 1]?.term;
  const expected = chain.at(-1)?.args?.filter((arg) => !isCallback(arg)) ?? [];
  if (!request || expected.length === 0) return undefined;
  const isPattern = expected.some((arg) => arg.kind === "literal" && arg.value.startsWith("/"));
  return claim(isPattern ? "matches" : "==", request, expected);
}

/** Cypress spells Chai's matchers in a string: `cy.get("h1").should("have.text", "Hi").and("be.visible")`. */
function ofCommand(chain: Link[], term: Term): Check | undefined {
  const isAssertion = ({ name }: Link): boolean => name === "should" || name === "and";
  const [before, last] = chain.slice(-2);
  const [first, ...args] = last?.args ?? [];
  if (!before || !last || !first) return undefined;
  if (last.name === "contains") return claim("contains", before.term, [first, ...args]);
  const words = isAssertion(last) ? stringOf(first)?.split(".") : undefined;
  const subject = chain.findLast((link) => !isAssertion(link))?.term;
  const links = words?.map((name): Link => ({ ...last, name, args }));
  return links && subject && ofMatcher(subject, links, term);
}

function ofStandard(name: string, [actual, ...rest]: Term[], term: Term): Check | undefined {
  if (!actual) return undefined;
  if (name === "assertThrows" || name === "assertRejects") return claim("throws", actual, rest.slice(0, 2));
  const method = STANDARD_ASSERTS.get(name);
  return method === undefined ? undefined : ofAssertMethod(method, [actual, ...rest], term);
}

function isCallback(term: Term): boolean {
  return (term.kind === "operation" && term.operator === "does") || (term.kind === "name" && term.isLocal === true);
}

function ofMatcher(actual: Term, links: Link[], term: Term): Check | undefined {
  const last = links.at(-1);
  if (!last || (!last.args && !CHAI_PROPERTY.test(last.name))) return { kind: "idle" };
  if (/^(?:then|catch|finally)$/.test(last.name)) return undefined;
  const has = (name: string): boolean => links.some((link) => link.name === name);
  const word = last.name.replace(/^to(?:Be|HaveBeen|Have)?(?![a-z])/, "").toLowerCase();
  const args = last.args ?? [];
  const isNegated = has("not");
  const { at } = term;
  // Chai takes a message after the expected value.
  const wanted = last.name.startsWith("to") ? args : args.slice(0, 1);
  if (has("rejects") && word === "instanceof") return claim("throws", actual, args, isNegated);
  if (/^(?:length(?:of)?|count)$/.test(word)) return claim("==", member(at, actual, "length"), wanted, isNegated);
  if (word === "url" || word === "title") return claim("==", member(at, actual, word), args.slice(0, 1), isNegated);
  if (/^(?:calledtimes|callcount|calledonce|calledtwice)$/.test(word)) {
    const count = args[0] ?? literal(at, word === "calledtwice" ? "2" : "1");
    return claim("==", member(at, actual, "callCount"), [count], isNegated);
  }
  if (word === "called" && isNegated) return claim("==", member(at, actual, "callCount"), [literal(at, "0")]);
  if (/(?:called|returned)\w*with/.test(word)) return claim("==", actual, [collection(at, args)], isNegated);
  if (/^(?:property|attribute|attr)$/.test(word)) return claim(args.length > 1 ? "==" : "has", actual, args, isNegated);
  if (word === "closeto" && args.length === 1) return claim("==", actual, args, isNegated);
  if (word === "empty") return claim("==", member(at, actual, "length"), [literal(at, "0")], isNegated);
  const isLength = has("length") || has("lengthOf");
  const stated = ofWord(word, isLength ? member(at, actual, "length") : actual, args, isNegated);
  return stated.kind === "claim" && stated.relation === "==" && wanted[0]
    ? { ...stated, expected: [wanted[0]] }
    : stated;
}

function ofMethod(chain: Link[], method: string, args: Term[], term: Term): Check | undefined {
  const names = chain.map(({ name }) => name);
  const receiver = chain.at(-2);
  const isAssert = names.includes("assert") && chain.slice(0, -1).every((link) => !link.args);
  const isCompared =
    receiver?.term.kind === "name" && receiver.term.isLocal && /[eE]qual$/.test(method) && args.length > 1;
  const isContext = isCompared || (receiver !== undefined && !receiver.args && isTestContext(receiver.term));
  if (method === "fail" && (isAssert || isContext || !receiver || /^(?:expect|done|should)$/.test(receiver.name))) {
    return { kind: "fail" };
  }
  if (/^(?:skip|todo)$/.test(method) && (isContext || receiver?.name === "test")) return { kind: "skip" };
  if (receiver?.name === "expect") return method === "unreachable" ? { kind: "fail" } : undefined;
  if (names.join(".") === "process.exit")
    return args[0] && args[0].at.text !== "0" ? claim("true", args[0], [], true) : undefined;
  if (isContext && method === "pass") return { kind: "idle" };
  if (names[0] === "console" || (!isAssert && !(isContext && CONTEXT_METHOD.test(method)))) return undefined;
  return names[0] === "fc" ? { kind: "helper", args } : ofAssertMethod(method, args, term);
}

function ofAssertMethod(method: string, [actual, ...rest]: Term[], term: Term): Check {
  if (!actual) return { kind: "idle" };
  if (/^(?:ifError|error)$/.test(method)) return claim("throws", actual, [], true);
  const [, negation, tail = ""] = /^(?:assert(?=[A-Z]))?(?:is(?![a-z]))?((?:doesN|[nN])ot)?(.*)$/.exec(method) ?? [];
  const word = method === "strict" ? "ok" : tail.toLowerCase().replace(/^reject$/, "rejects");
  if (word === "lengthof") return claim("==", member(term.at, actual, "length"), rest.slice(0, 1));
  const isMessage = (arg: Term): boolean => word !== "snapshot" && arg.kind === "literal" && arg.value.startsWith('"');
  const takesOne = /throw|reject/.test(word) ? rest.slice(0, 1).filter((arg) => !isMessage(arg)) : rest.slice(0, 1);
  return ofWord(word, actual, takesOne, negation !== undefined);
}

function ofWord(word: string, actual: Term, args: Term[], isNegated: boolean): Check {
  if (VALUES.test(word)) return claim("==", actual, [literal(actual.at, word)], isNegated);
  if (word === "falsy") return claim("true", actual, [], !isNegated);
  const relation = RELATIONS.find(([pattern]) => pattern.test(word))?.[1] ?? word;
  return claim(relation, actual, relation === "true" || relation === "present" ? [] : args, isNegated);
}
