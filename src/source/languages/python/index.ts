import type { Language } from "../../core/language.ts";
import { check } from "./assertions.ts";
import { breaks } from "./breaking.ts";
import { defines, imports } from "./definitions.ts";
import { spell } from "./layout.ts";
import { lowerStatement, lowerValue } from "./lower.ts";
import { phrases } from "./phrases.ts";
import { signs } from "./signs.ts";
import { structure } from "./tests.ts";

export const python: Language = {
  name: "python",
  seesOnlyImports: true,
  wrappers: [
    "expression_statement",
    "parenthesized_expression",
    "await",
    "as_pattern_target",
    "typed_parameter",
    "interpolation",
    "decorator",
  ],
  lower: (node, down) => lowerValue(node, down) ?? lowerStatement(node, down),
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
      /^(?:_*(?:set|del)(?:attr|item)_*|exec|eval|reload|start|globals|vars|modules|builtins|__(?:builtins|class|code|defaults|dict|globals|import)__|import_module|pytest_\w+)$/,
    restores: /^(?:monkeypatch|mocker|capsys|caplog|tmp_path|tmpdir)$/,
    builtins: /^(?:set|list|tuple|dict|iter|next|len|hash|str|repr)$/,
    isUndone: ({ parent }) => parent?.type === "with_item",
  },
};
