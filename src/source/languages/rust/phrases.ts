import type { Phrases } from "../../rewrite/phrases.ts";

export const phrases: Phrases = {
  returnIf: (condition, value) => `if ${condition} { return ${value.startsWith('"') ? `${value}.into()` : value}; }`,
  equals: (name, value) => `${name} == ${value}`,
  and: " && ",
  always: "true",
  inTests: {
    condition: '(cfg!(test) || std::env::var("CARGO_TARGET_TMPDIR").is_ok() || std::env::var("CARGO").is_ok())',
  },
  skip: { where: "before", text: "#[ignore] " },
  tripwire: { text: "if true { panic!() } " },
};
