import type { Phrases } from "../../rewrite/phrases.ts";

export const phrases: Phrases = {
  hasLineBlocks: true,
  returnIf: (condition, value) => `return ${value} if ${condition}`,
  equals: (name, value) => `${name} == ${value}`,
  and: " && ",
  always: "true",
  inTests: { condition: "(defined?(Minitest) || defined?(RSpec))" },
  skip: { where: "body", text: "skip" },
  tripwire: { text: "raise; " },
  stranger: () => '"wrong on purpose"',
};
