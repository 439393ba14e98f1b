import type { Defined, Language } from "../../core/language.ts";
import { without } from "../../core/layout.ts";
import { childOfType, field, parts, type Syntax } from "../../core/syntax.ts";
import { check, structure } from "./assertions.ts";
import { literalOf, piecesOf } from "./literals.ts";
import { lower } from "./lower.ts";
import { phrases } from "./phrases.ts";
import { signs } from "./signs.ts";

export const ruby: Language = {
  name: "ruby",
  wrappers: ["pattern", "in", "exception_variable"],
  lower,
  structure,
  check,
  spell,
  defines,
  imports(node) {
    const loads = node.type === "call" && /^(?:require(?:_relative)?|load)$/.test(field(node, "method")?.text ?? "");
    const [path, ...rest] = loads ? parts(parts(field(node, "arguments"))[0]) : [];
    return path?.type === "string_content" && rest.length === 0
      ? [{ specifier: path.text, start: path.start, end: path.end }]
      : undefined;
  },
  signs,
  phrases,
};

/** RuboCop chooses quotes, the brackets of calls and blocks, and the spelling of hashes and word lists. */
function spell(node: Syntax): (string | Syntax)[] | undefined {
  const value = literalOf(node);
  if (value !== undefined) return [value];
  switch (node.type) {
    case ";":
    case "empty_statement":
    case "heredoc_body":
      return [];
    case "string":
    case "heredoc_beginning":
    case "regex":
      return [node.type === "regex" ? `/${/[a-z]*$/.exec(node.text)?.[0]}` : "string", ...piecesOf(node)];
    case "argument_list":
    case "method_parameters":
      return parts(node).length === 0 && node.parent?.text.startsWith("super") === false
        ? []
        : ["(", ...without(node, "(", ")"), ")"];
    case "block":
    case "do_block":
      return ["{", ...parts(node), "}"];
    case "array":
    case "string_array":
    case "symbol_array":
      return ["[", ...parts(node).flatMap((item) => [item, ","]), "]"];
    case "pair":
      return [...without(node, ":", "=>").flatMap((side) => [side, ":"])];
    case "program":
    case "body_statement":
    case "block_body":
    case "then":
      return without(node, "then").flatMap((step) =>
        step.isNamed && !/^(?:comment|heredoc_body|empty_statement)$/.test(step.type) ? [step, ";"] : [],
      );
    default:
      return undefined;
  }
}

function defines(node: Syntax): Defined[] | undefined {
  const name = node.type === "assignment" ? childOfType(node, "constant") : field(node, "name");
  if (!name) return undefined;
  if (/^(?:singleton_)?method$/.test(node.type)) return [{ kind: "function", name }];
  if (node.type === "class" || node.type === "module") return [{ kind: "type", name: field(name, "name") ?? name }];
  return node.type === "assignment" && name.field === "left" ? [{ kind: "value", name }] : undefined;
}
