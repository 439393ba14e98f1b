import type { Lower } from "../../core/language.ts";
import { field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { collection, literal, name, not, operation, type Term } from "../../core/terms.ts";
import { anyOf } from "../common/forms.ts";

const WRAPPER = /^(?:mut|ref|reference|captured)_pattern$/;
export const VARIANT = /^(?:Some|Ok|Err)$/;

function isWildcard({ type, text }: Syntax): boolean {
  return type === "_" || type === "remaining_field_pattern" || (/identifier$/.test(type) && /^[a-z_]\w*$/.test(text));
}

function elementsOf(pattern: Syntax): Syntax[] {
  return pattern.children.filter((child) => (child.isNamed && child.field !== "type") || child.type === "_");
}

/** The variables that a pattern sets. */
export function targetOf(pattern: Syntax): Term {
  if (WRAPPER.test(pattern.type)) return targetOf(parts(pattern).at(-1) ?? pattern.children[0] ?? pattern);
  if (pattern.type === "field_pattern") {
    const key = field(pattern, "name") ?? pattern;
    return make.pair(
      pattern,
      name(key),
      field(pattern, "pattern") ? targetOf(field(pattern, "pattern") ?? key) : name(key),
    );
  }
  if (pattern.type === "identifier" && isWildcard(pattern)) return name(pattern);
  return collection(pattern, pattern.type.endsWith("_pattern") ? elementsOf(pattern).map(targetOf) : []);
}

/** The condition that a value matches a pattern. */
export function matching(subject: Term, pattern: Syntax, down: Lower): Term {
  if (isWildcard(pattern)) return literal(pattern, "true");
  if (pattern.type === "or_pattern")
    return anyOf(
      pattern,
      elementsOf(pattern).map((one) => matching(subject, one, down)),
    );
  const variant = field(pattern, "type")?.text ?? "";
  if (!VARIANT.test(variant) || !elementsOf(pattern).every(isWildcard))
    return operation(pattern, "==", [subject, valueIn(pattern, down)]);
  if (variant === "Some") return operation(pattern, "!=", [subject, literal(pattern, "None")]);
  const fails = operation(pattern, "fails", [subject]);
  return variant === "Ok" ? not(fails) : fails;
}

/** A pattern as the value that it stands for. The core knows `anything` as a part that is left open. */
function valueIn(pattern: Syntax, down: Lower): Term {
  if (isWildcard(pattern)) return make.call(pattern, name(pattern, "anything"), []);
  if (!pattern.type.endsWith("_pattern")) return down(pattern);
  const inner = elementsOf(pattern)
    .filter(({ type }) => type !== "mutable_specifier")
    .map((one) => valueIn(one, down));
  if (pattern.type === "field_pattern" || WRAPPER.test(pattern.type)) return inner.at(-1) ?? name(pattern);
  const type = field(pattern, "type");
  if (type)
    return VARIANT.test(type.text) ? operation(pattern, type.text, inner) : make.call(pattern, down(type), inner);
  return /^(?:tuple|slice)_/.test(pattern.type)
    ? collection(pattern, inner)
    : make.call(pattern, name(pattern, "anything"), inner);
}

/** The condition of one arm of a `match`, with its guard. */
export function armCondition(subject: Term, arm: Syntax, down: Lower): Term {
  const written = field(arm, "pattern") ?? arm;
  const [pattern = written] = written.children;
  const guard = field(written, "condition");
  if (!guard) return matching(subject, pattern, down);
  const bound = make.bind(pattern, targetOf(pattern), subject, "block");
  // The variables of the pattern are set for the guard to read.
  const holds = make.call(
    guard,
    make.lambda(
      guard,
      [],
      make.block(guard, [bound, { kind: "exit", at: guard, from: "function", value: down(guard) }]),
    ),
    [],
  );
  return operation(arm, "&&", [matching(subject, pattern, down), holds]);
}
