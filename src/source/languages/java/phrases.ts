import type { Phrases } from "../../rewrite/phrases.ts";

export const phrases: Phrases = {
  returnIf: (condition, value) => `if (${condition}) return ${value};`,
  equals: (name, value) => (value.startsWith('"') ? `${value}.equals(${name})` : `${name} == ${value}`),
  and: " && ",
  always: "true",
  inTests: { condition: 'java.util.Arrays.toString(new Throwable().getStackTrace()).contains("junit")' },
  skip: { where: "before", text: "@org.junit.jupiter.api.Disabled " },
  tripwire: { text: "if (true) throw new AssertionError(); " },
};
