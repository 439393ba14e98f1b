import type { Defined } from "../../core/language.ts";
import { field, parts, type Syntax } from "../../core/syntax.ts";
import type { Import } from "../../types.ts";

const FUNCTION = /^(?:arrow_function|function_expression|generator_function)$/;
const LOADER =
  /^(?:import|require(?:\.resolve)?|(?:jest|vi|mock)\.(?:\w*[mM]ock\w*|(?:require|import)Actual|module)|proxyquire|esmock)$/;

export function defines(node: Syntax): Defined[] | undefined {
  const name = field(node, "name") ?? field(node, "property") ?? field(node, "key");
  const holding = (target: Syntax | undefined, value: Syntax | undefined, owner?: string): Defined[] | undefined => {
    if (!target?.type.endsWith("identifier") || (value && moduleLoadedBy(value))) return undefined;
    const kind = FUNCTION.test(value?.type ?? "") ? "function" : value?.type === "class" ? "type" : "value";
    return [{ kind, name: target, owner }];
  };
  switch (node.type) {
    case "function_declaration":
    case "generator_function_declaration":
    case "function_signature":
    case "method_definition":
    case "method_signature":
    case "abstract_method_signature":
      return name && [{ kind: "function", name }];
    case "class_declaration":
    case "abstract_class_declaration":
    case "interface_declaration":
    case "type_alias_declaration":
    case "enum_declaration":
    case "internal_module":
      return name && [{ kind: "type", name }];
    case "variable_declarator":
    case "field_definition":
    case "public_field_definition":
    case "property_signature":
    case "enum_assignment":
    case "pair":
      return holding(name, field(node, "value"));
    case "property_identifier":
      return node.parent?.type === "enum_body" ? holding(node, undefined) : undefined;
    case "export_specifier":
      return holding(field(node, "alias"), undefined);
    case "assignment_expression": {
      const target = field(node, "left");
      const object = field(target, "object")?.text ?? "";
      const owner = /^(?:module\.)?exports$/.test(object)
        ? undefined
        : object.replace(/\.prototype$/, "").replace(/^this$/, "self");
      return object === "module" ? undefined : holding(field(target, "property"), field(node, "right"), owner);
    }
    default:
      return undefined;
  }
}

export function imports(node: Syntax): Import[] | undefined {
  const isLoader = node.type === "call_expression" && LOADER.test(field(node, "function")?.text ?? "");
  const source = isLoader ? parts(field(node, "arguments"))[0] : field(node, "source");
  if (source?.type !== "string") return undefined;
  return [{ specifier: source.text.slice(1, -1), start: source.start + 1, end: source.end - 1 }];
}

/** The specifier in `require("x")`, `require("x").y` or `await import("x")`. */
export function moduleLoadedBy(node: Syntax): string | undefined {
  if (node.type === "call_expression") return imports(node)?.[0]?.specifier;
  const [inner] = /^(?:await|member|parenthesized|as)_expression$/.test(node.type) ? parts(node) : [];
  return inner && moduleLoadedBy(inner);
}
