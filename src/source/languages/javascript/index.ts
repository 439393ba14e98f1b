import type { Language } from "../../core/language.ts";
import { check } from "./assertions.ts";
import { breaks } from "./breaking.ts";
import { defines, imports } from "./definitions.ts";
import { spell } from "./layout.ts";
import { lower } from "./lower.ts";
import { phrases } from "./phrases.ts";
import { signs } from "./signs.ts";
import { structure } from "./tests.ts";

export const javascript: Language = {
  name: "javascript",
  seesOnlyImports: true,
  wrappers: [
    "expression_statement",
    "parenthesized_expression",
    "await_expression",
    "as_expression",
    "satisfies_expression",
    "non_null_expression",
    "else_clause",
    "template_substitution",
    "jsx_expression",
  ],
  lower,
  structure,
  check,
  spell,
  defines,
  imports,
  signs,
  phrases,
  breaks,
  sharing: {
    tools:
      /^(?:assign|definePropert\w+|setPrototypeOf|Reflect|prototype|__proto__|eval|cache|stub|spyOn|method|replaceProperty|useFakeTimers|enable)$/,
    restores: /^t$/,
  },
};
