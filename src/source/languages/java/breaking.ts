import { type Breaker, insertion } from "../../breaking/types.ts";
import { field, parts } from "../../core/syntax.ts";

const VALUES: [type: RegExp, blank: string, odd: string | null][] = [
  [/^void$/, "", ""],
  [/^[bB]oolean$/, "false", "true"],
  [/^(?:byte|short|char|int|long|float|double|Integer)$/, "0", "77"],
  [/^String$/, '""', '"wrong"'],
  [/^Optional</, "java.util.Optional.empty()", null],
  [/^List</, "new java.util.ArrayList<>()", null],
];

export const breaks: Breaker = (node) => {
  const body = /^(?:method|(?:compact_)?constructor)_declaration$/.test(node.type) && field(node, "body");
  if (!body || parts(body).length === 0) return undefined;
  // A constructor cannot return before its final fields are set.
  if (node.type !== "method_declaration") return {};
  const type = field(node, "type")?.text ?? "";
  const [, blank = "null", odd = null] = VALUES.find(([pattern]) => pattern.test(type)) ?? [];
  const giving = (value: string) => [insertion(body.start + 1, ` if (true) return ${value};`)];
  const throws = [insertion(body.start + 1, " if (true) throw new Error();")];
  return { throws, blank: giving(blank), odd: odd === null ? undefined : giving(odd) };
};
