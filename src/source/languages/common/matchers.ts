import { type Claim, claim } from "../../core/language.ts";
import { collection, literal, member, type Term } from "../../core/terms.ts";

const FILLER = /^(?:assert|should|must|is|be|are|has|have|does|to|an?|of|as|than|or|the|async)$/;
const NEGATION = /^(?:not|no|refute|wont)$/;

/** Assertion libraries spell the same few relations with the same few words. */
const RELATIONS: [RegExp, string][] = [
  [/^(?:|==|(?:strict|array|iterable|sequence)?(?:equals?|eql?)|equivalent|string|value|message)$/, "=="],
  [/^(?:contains?exactly(?:elements)?(?:inanyorder)?|containsinanyorder|matcharray|equalcomparing\w*)$/, "=="],
  [/^same(?:instance)?$/, "is"],
  [/^(?:present|exists?|any(?:thing)?)$/, "present"],
  [/^(?:(?:exactly)?instance(?:type)?|kind|type|assignable(?:from)?|respond)$/, "type"],
  [/^(?:throws?|raises?|raised)(?:any|error|exception|exactly)*$/, "throws"],
  [/^(?:contains?(?:string)?|includes?|items?|member)$/, "contains"],
  [/^match(?:es)?(?:regex|pattern)?$/, "matches"],
  [/^greater$/, ">"],
  [/^(?:greaterequal|atleast)$/, ">="],
  [/^less$/, "<"],
  [/^(?:lessequal|atmost)$/, "<="],
];

/** `isNotEqualTo`, `ShouldNotEqual` and `refute_equal` are all `equal`, negated. */
export function readMatcher(name: string): { word: string; isNegated: boolean } {
  const words = name.split(/_|(?=[A-Z])/).map((word) => word.toLowerCase());
  return {
    word: words.filter((word) => !FILLER.test(word) && !NEGATION.test(word)).join(""),
    isNegated: words.some((word) => NEGATION.test(word)),
  };
}

export function relationOf(name: string): string {
  const { word } = readMatcher(name);
  return RELATIONS.find(([pattern]) => pattern.test(word))?.[1] ?? word;
}

/** What a matcher states of a subject. One that is not known is a partial match. */
export function ofMatcher(name: string, subject: Term, args: Term[], isReversed = false): Claim {
  const { word, isNegated: hasNegation } = readMatcher(name);
  const isNegated = hasNegation !== isReversed;
  const { at } = subject;
  const size = member(at, subject, "size");
  if (/^(?:true|truthy|false|falsey|falsy)$/.test(word))
    return claim("true", subject, [], word.startsWith("f") !== isNegated);
  if (/^(?:null|nil|nullvalue)$/.test(word)) return claim("==", subject, [literal(at, "null")], isNegated);
  if (/^(?:null|nil)?(?:empty|blank|whitespace)$/.test(word)) {
    return isNegated ? claim("present", subject) : claim("==", size, [literal(at, "0")]);
  }
  if (word === "zero") return claim("==", subject, [literal(at, "0")], isNegated);
  if (/^(?:single|containsingle|singleitem)$/.test(word) && args.length === 0)
    return claim("==", size, [literal(at, "1")], isNegated);
  if (/^(?:size|count|length)$/.test(word)) return claim("==", size, args.slice(0, 1), isNegated);
  const relation = relationOf(name);
  if (relation === "==" && args.length === 0) return claim("present", subject, [], isNegated);
  const isList = relation === "==" && args.length > 1;
  return claim(relation, subject, isList ? [collection(at, args)] : args, isNegated);
}

/** A check on the calls that a mock has had. Without a count, on the arguments of one. */
export function ofMock(mock: Term, method: string, args: Term[], times: Term[] = []): Claim {
  const called = member(mock.at, mock, method);
  return claim("==", called, [collection(mock.at, args), ...times]);
}
