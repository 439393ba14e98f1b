import { type Check, claim, type Structure } from "../../core/language.ts";
import { rowsOf } from "../../core/scope.ts";
import { chainOf, collection, lastName, literal, stringOf, type Term, type TermOf } from "../../core/terms.ts";
import { checkForm } from "../common/forms.ts";

/** These change the type of a value that is written out, and nothing else. */
const CONVERTS = /^(?:iter|into_iter|copied|cloned|clone|to_vec|to_string|to_owned|into|as_str|as_ref|as_slice)$/;

export function structure({ callee, args: [first] }: TermOf<"call">): Structure | undefined {
  if (callee.kind !== "member") return undefined;
  const { object, name } = callee;
  if (name === "from" && lastName(object) === "String" && first?.kind === "literal")
    return { kind: "value", value: first };
  const rows = rowsOf(object);
  if ((rows || object.kind === "literal") && CONVERTS.test(name)) {
    return name === "to_string" && stringOf(object) === undefined ? undefined : { kind: "value", value: object };
  }
  if (rows && name === "for_each" && first) return { kind: "each", source: object, body: first };
  if (!rows || name !== "enumerate") return undefined;
  const numbered = rows.map((row, index) => collection(row.at, [literal(row.at, String(index)), row]));
  return { kind: "value", value: collection(object.at, numbered) };
}

export function check(term: Term): Check | undefined {
  if (term.kind !== "call") return undefined;
  const word = lastName(term);
  const [first] = term.args;
  const receiver = term.callee.kind === "member" ? term.callee.object : undefined;
  if (first && !receiver && /^unwrap(?:_err)?$/.test(word)) return claim("throws", first, [], word === "unwrap");
  if (/^assert_\w*snapshot!$/.test(word)) {
    // A name may come before the value, and the snapshot itself after it.
    const value = term.args.find((arg) => stringOf(arg) === undefined) ?? first;
    return value && claim("snapshot", value, term.args.slice(term.args.indexOf(value) + 1));
  }
  if (/^(?:eq|\w+_eq|\w*(?:test|check|verify))\w*!$/.test(word)) return { kind: "helper", args: term.args };
  // expect-test
  if (receiver && first && /^assert_(?:debug_)?eq$/.test(word)) return claim("snapshot", first, [receiver]);
  // assert_cmd
  const command = /^(?:success|failure|code|stdout|stderr)$/.test(word)
    ? chainOf(term).find(({ name }) => name === "assert")
    : undefined;
  if (command)
    return claim(first?.kind === "literal" || word === "success" ? "==" : word, command.term, [
      literal(term.at, word),
      ...term.args,
    ]);
  return checkForm(term);
}
