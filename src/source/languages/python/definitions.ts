import type { Defined } from "../../core/language.ts";
import { childOfType, field, fields, parts, type Syntax } from "../../core/syntax.ts";
import type { Import } from "../../types.ts";

export function defines(node: Syntax): Defined[] | undefined {
  const defined = field(node, node.type === "assignment" ? "left" : "name");
  const own = field(defined, "object")?.text === "self" ? field(defined, "attribute") : undefined;
  if (own) return [{ kind: "value", name: own, owner: "self" }];
  if (defined?.type !== "identifier") return undefined;
  if (node.type === "function_definition") return [{ kind: "function", name: defined }];
  if (node.type === "class_definition") return [{ kind: "type", name: defined }];
  return node.type === "assignment" ? [{ kind: "value", name: defined }] : undefined;
}

export function imports(node: Syntax): Import[] | undefined {
  const whole = ({ text, start, end }: Syntax): Import => ({ specifier: text, start, end });
  if (node.type === "import_from_statement") return fields(node, "module_name").map(whole);
  if (node.type === "import_statement") return fields(node, "name").map((item) => whole(field(item, "name") ?? item));
  if (
    node.type !== "call" ||
    !/(?:^|\.)(?:patch(?:\.dict|\.multiple)?|setattr|delattr|import_module)$/.test(field(node, "function")?.text ?? "")
  ) {
    return undefined;
  }
  const target = childOfType(parts(field(node, "arguments"))[0], "string_content");
  return target && /^[\w.]+$/.test(target.text) ? [whole(target)] : undefined;
}
