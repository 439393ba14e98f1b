import type { Phrases } from "../../rewrite/phrases.ts";

export const phrases: Phrases = {
  returnIf: (condition, value) => `if ${condition} { return ${value} };`,
  equals: (name, value) => `${name} == ${value}`,
  and: " && ",
  always: "true",
  inTests: { condition: "testing.Testing()", import: { after: "package_clause", text: '; import "testing"' } },
  skip: { where: "body", text: "$.Skip();" },
  tripwire: { text: 'func() { panic("reached") }(); ' },
};
