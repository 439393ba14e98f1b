import { type Check, claim } from "../../core/language.ts";
import type { Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { collection, lastName, literal, operation, type Term } from "../../core/terms.ts";

export const EXPECTS_ERROR = /^(?:raises|warns|deprecated_call|assert(?:Raises|Warns|Logs|NoLogs)\w*)$/;
const RELATIONS: [RegExp, string][] = [
  [/^(?:(?:Dict|List|Tuple|Set|Sequence|MultiLine|Count|Items)?Equals?)$/, "=="],
  [/^Is$/, "is"],
  [/^Is(?:Instance|Subclass)$/, "type"],
  [/^Greater$/, ">"],
  [/^GreaterEqual$/, ">="],
  [/^Less$/, "<"],
  [/^LessEqual$/, "<="],
  [/^Regex/, "matches"],
];

export function check(term: Term): Check | undefined {
  if (term.kind !== "call") return undefined;
  const { at, callee } = term;
  const word = lastName(term);
  const receiver = callee.kind === "member" ? callee.object : undefined;
  const args = term.args.filter((arg) => arg.kind !== "pair" || make.keyOf(arg) !== "msg");
  const [first, second] = args.map((arg) => (arg.kind === "pair" ? arg.value : arg));
  const isRunner = !receiver || /^(?:self|pytest)$/.test(lastName(receiver));
  if (isRunner && word === "fail") return { kind: "fail" };
  if (isRunner && (word === "skipTest" || (receiver && /^(?:skip|xfail)$/.test(word)))) return { kind: "skip" };
  if (/^(?:exit|SystemExit)$/.test(word) && first) {
    if (first.kind === "literal") return first.value === "0" ? undefined : { kind: "fail" };
    return first.kind === "operation" ? claim("true", first, [], true) : undefined;
  }
  if (EXPECTS_ERROR.test(word)) return ofRaises(word, args, at);
  if (receiver && /^assert_(?:not_|any_|has_)?(?:call|await)/.test(word)) {
    const count = /not_/.test(word) ? "0" : word.endsWith("once") ? "1" : undefined;
    if (count) return claim("==", make.member(at, receiver, "call_count"), [literal(at, count)]);
    return claim(word.endsWith("with") ? "==" : word, receiver, args.length > 0 ? [collection(at, args)] : []);
  }
  if (!first || !/^assert(?:$|_$|[A-Z])/.test(word)) return undefined;
  const isNegated = word.includes("Not");
  const method = word.slice("assert".length).replace("Not", "");
  if (/^(?:|_|True|False)$/.test(method)) return claim("true", first, [], method === "False");
  if (method === "IsNone") return claim("is", first, [literal(at, "None")], isNegated);
  if (!second) return undefined;
  if (method === "In") return claim("contains", second, [first], isNegated);
  if (method.startsWith("AlmostEqual")) return claim(args.length > 2 ? "near" : "==", first, args.slice(1), isNegated);
  const relation = RELATIONS.find(([pattern]) => pattern.test(method))?.[1];
  return relation ? claim(relation, first, [second], isNegated) : undefined;
}

/** The block of a `with` comes last. In `assertRaises(E, f, x)`, the call is spelled out by its parts. */
function ofRaises(word: string, args: Term[], at: Syntax): Check {
  const last = args.at(-1);
  const isBlock = last?.kind === "operation" && last.operator === "does";
  const count = isBlock ? args.length - 1 : word.includes("Regex") ? 2 : 1;
  const [callee, ...given] = args.slice(count);
  const expected = args.slice(0, count).map((arg) => (arg.kind === "pair" ? arg.value : arg));
  if (!callee) return { kind: "idle" };
  return claim("throws", isBlock ? callee : operation(at, "does", [make.call(at, callee, given)]), expected);
}
