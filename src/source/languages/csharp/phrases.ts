import type { Phrases } from "../../rewrite/phrases.ts";

export const phrases: Phrases = {
  returnIf: (condition, value) => `if (${condition}) return ${value};`,
  equals: (name, value) => `${name} == ${value}`,
  and: " && ",
  // With a plain `true`, the rest of the function would be unreachable, which some projects refuse to compile.
  always: 'bool.Parse("true")',
  inTests: { condition: 'System.Environment.StackTrace.Contains("Test")' },
  tripwire: { text: 'bool.Parse("reached"); ' },
};
