import { type Check, type Claim, claim, type Structure } from "../../core/language.ts";
import { rowsOf } from "../../core/scope.ts";
import * as make from "../../core/terms.ts";
import { chainOf, collection, entry, lastName, literal, type Term, type TermOf } from "../../core/terms.ts";
import { checkForm } from "../common/forms.ts";
import { ofMatcher, readMatcher, relationOf } from "../common/matchers.ts";
import { BLOCK } from "./calls.ts";

const COMPARES = /^(?:==|!=|[<>]=?)$/;

export function structure({ at, callee, args }: TermOf<"call">, written: TermOf<"call">): Structure | undefined {
  const valued = (value: Term): Structure => ({ kind: "value", value });
  // A `let` that holds data.
  if (
    written.callee.kind === "member" &&
    lastName(written.callee.object) === "self" &&
    lastName(callee) !== written.callee.name
  )
    return valued(callee);
  if (callee.kind !== "member") return undefined;
  const { object, name } = callee;
  if (name === "nil?") return valued(make.operation(at, "==", [object, literal(at, "null")]));
  if (/^(?:is_a|kind_of|instance_of|respond_to)\?$/.test(name))
    return valued(make.operation(at, "instanceof", [object, ...args]));
  const rows = rowsOf(object);
  if (name === "freeze" && (rows || object.kind === "literal")) return valued(object);
  const body = entry(args, BLOCK);
  if (!rows || !body || !/^each(?:_pair|_with_index)?$/.test(name)) return undefined;
  const keyOf = ({ key }: TermOf<"pair">): Term => (key.kind === "name" ? literal(key.at, `:${key.name}`) : key);
  const items = rows.map((row) => (row.kind === "pair" ? collection(row.at, [keyOf(row), row.value]) : row));
  return { kind: "each", source: collection(object.at, items), body };
}

/** The arguments of a call, where keywords are one hash, and what its block does. */
function split(given: Term[] | null): { args: Term[]; block: Term | undefined } {
  const all = given ?? [];
  const pairs = all.filter((arg) => arg.kind === "pair" && make.keyOf(arg) !== BLOCK);
  const plain = all.filter(({ kind }) => kind !== "pair");
  return { args: pairs[0] ? [...plain, collection(pairs[0].at, pairs)] : plain, block: entry(all, BLOCK) };
}

export function check(term: Term): Check | undefined {
  if (term.kind !== "call") return undefined;
  const word = lastName(term);
  const { args, block } = split(term.args);
  const receiver = term.callee.kind === "member" ? term.callee.object : undefined;
  if (!receiver && /^(?:expect|pass)$/.test(word)) return { kind: "idle" };
  if (/^(?:assert|refute)(?:_|$)/.test(word) && !receiver) return ofAssert(word, args, block);
  if (!receiver) return checkForm(term);
  const isWrapped = receiver.kind === "call" && /^(?:expect(?:_any_instance_of)?|_|value)$/.test(lastName(receiver));
  const inner = isWrapped ? split(receiver.args) : undefined;
  const actual = inner?.args[0] ?? inner?.block ?? receiver;
  const [first] = args;
  if (first && (isWrapped ? /^(?:to|not_to|to_not)$/ : /^should(?:_not)?$/).test(word))
    return ofRSpec(actual, first, word.includes("not"));
  if (/^(?:must|wont)_be$/.test(word)) return ofOperator(actual, args, word.startsWith("wont"));
  if (/^(?:must|wont)_/.test(word)) return ofMatcher(word, actual, /within|close/.test(word) ? args : args.slice(0, 1));
  // Mocha's `mock.expects(:name)` fails the test unless the call comes.
  return word === "expects" ? claim("receives", receiver, args) : undefined;
}

function ofAssert(word: string, args: Term[], block: Term | undefined): Check | undefined {
  const [first, second] = args;
  const { word: matcher, isNegated } = readMatcher(word);
  const relation = relationOf(word);
  if (block && (relation === "throws" || matcher === "nothingraised")) {
    return claim(
      "throws",
      block,
      args.filter((arg) => word.includes("message") || make.stringOf(arg) === undefined),
      matcher === "nothingraised",
    );
  }
  if (block)
    return claim(
      /^(?:output|silent|difference|changes)$/.test(matcher) ? "==" : matcher || "true",
      block,
      args,
      isNegated && !word.includes("_no_"),
    );
  if (!first) return undefined;
  if (matcher === "") return claim("true", first, [], isNegated);
  if (/^(?:nil|empty|true|false)$/.test(matcher)) return ofMatcher(word, first, []);
  if (/^(?:operator|predicate)$/.test(matcher)) return ofOperator(first, args.slice(1), isNegated);
  if (!second) return undefined;
  if (relation === "contains" || matcher === "respond") return ofMatcher(word, first, [second]);
  if (/^in(?:delta|epsilon)$/.test(matcher)) return claim("near", second, [first, ...args.slice(2, 3)], isNegated);
  return /^(?:==|is|type|matches)$/.test(relation) ? ofMatcher(word, second, [first]) : undefined;
}

/** `assert_operator a, :<, b` and `assert_predicate a, :empty?`. */
function ofOperator(actual: Term, [operator, other]: Term[], isNegated: boolean): Claim {
  const word = operator?.kind === "literal" ? operator.value.slice(1) : "satisfies";
  if (other && COMPARES.test(word)) return claim(word, actual, [other], isNegated);
  const args = other && make.stringOf(other) === undefined ? [other] : [];
  return claim("true", make.call(actual.at, make.member(actual.at, actual, word), args), [], isNegated);
}

function ofRSpec(actual: Term, matcher: Term, isNegated: boolean): Claim {
  // `be > 3`
  if (matcher.kind === "operation") return claim(matcher.operator, actual, matcher.operands.slice(1), isNegated);
  const [head, ...links] = chainOf(matcher);
  const name = head?.name ?? "";
  const { args, block } = split(head?.args ?? null);
  const more = links.flatMap((link) => [make.name(link.term.at, link.name), ...split(link.args).args]);
  if (/^(?:change|receive|have_received|output)$/.test(name)) {
    const subject = make.operation(actual.at, name, [actual, ...(block ? [block] : [])]);
    const isOpen =
      (name === "change" && links.length === 0 && !isNegated) ||
      links.some((link) => /at_(?:least|most)/.test(link.name));
    return claim(isOpen ? name : "==", subject, [...args, ...more, ...(isNegated ? [literal(actual.at, "0")] : [])]);
  }
  if (/^(?:be|equal)$/.test(name) && args[0]) return claim("is", actual, args, isNegated);
  if (name === "be") return claim("true", actual, [], isNegated);
  if (/^be_an?$/.test(name)) return claim("type", actual, args, isNegated);
  if (name === "have_http_status" || (name === "match" && make.itemsOf(args[0])))
    return claim("==", actual, args, isNegated);
  const stated = ofMatcher(name, actual, args, isNegated);
  // Any other `be_valid` asks the subject `valid?`.
  if (name.startsWith("be_") && !args[0] && stated.relation === readMatcher(name).word) {
    return claim("true", make.call(actual.at, make.member(actual.at, actual, `${name.slice(3)}?`), []), [], isNegated);
  }
  return { ...stated, expected: [...stated.expected, ...more] };
}
