import type { Lower } from "../../core/language.ts";
import { numeral, oneLine, quoted } from "../../core/literals.ts";
import { childOfType, descendants, field, fields, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, collection, literal, name, operation, pair, type Term } from "../../core/terms.ts";
import { moduleLoadedBy } from "./definitions.ts";
import { spell, stringValue, templatePieces } from "./layout.ts";

const MAY_ASSERT = /\b(?:assert|expect|should)/;
/** `require("node:assert").equal(…)` reads as `assert.equal(…)`. */
const NODE_LIBRARY = /^(?:node:)?(assert|test)(?:\/strict)?$/;

const ASSERT_MODULE = /^(?:node:)?assert(?:\/strict)?$|^uvu\/assert$|^power-assert$|^@std\/assert$/;
const OPERATORS: Record<string, string> = { "===": "==", "!==": "!=" };

export function lower(node: Syntax, down: Lower): Term | undefined {
  return lowerValue(node, down) ?? lowerFunction(node, down) ?? lowerStatement(node, down);
}

function lowerValue(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  switch (node.type) {
    case "string":
      return literal(node, quoted(stringValue(node)));
    case "number":
      return literal(node, numeral(node.text, false));
    case "true":
    case "false":
    case "null":
    case "undefined":
    case "regex":
      return literal(node, spell(node)?.join("") ?? node.text);
    case "jsx_text":
      return literal(node, quoted(oneLine(node.text)));
    case "template_string": {
      const pieces = templatePieces(node).filter((piece, index, all) => piece !== "" || all.length === index + 1);
      const terms = pieces.map((piece) => (typeof piece === "string" ? literal(node, quoted(piece)) : down(piece)));
      return terms.length === 1 ? terms[0] : operation(node, "template", terms);
    }
    case "this":
      return make.local(node, "self");
    case "member_expression":
      return make.member(node, part("object"), field(node, "property")?.text ?? "");
    case "subscript_expression":
      return operation(node, "[]", [part("object"), part("index")]);
    case "call_expression":
    case "new_expression": {
      const library = NODE_LIBRARY.exec(moduleLoadedBy(node) ?? "")?.[1];
      if (library && node.parent?.type !== "variable_declarator") return name(node, library);
      const given = field(node, "arguments");
      if (swallows(node)) {
        const handlers = [{ target: null, body: block(node, []), catchesAll: true }];
        return { kind: "try", at: node, body: block(node, [down(field(field(node, "function"), "object"))]), handlers };
      }
      const args =
        given?.type === "template_string"
          ? [tableOf(given, down)]
          : parts(given).map((arg) => lowerArgument(arg, down));
      const types = parts(field(node, "type_arguments")).map((type) => name(type, type.text.replace(/[\s;,]/g, "")));
      const callee = down(field(node, "function") ?? field(node, "constructor"));
      return make.call(node, callee, args.length === 0 && /Type/.test(make.lastName(callee)) ? types : args);
    }
    case "array":
    case "array_pattern":
      return collection(node, parts(node).map(down));
    case "object":
    case "object_pattern":
    case "class_body":
      return collection(
        node,
        parts(node).map((item) => lowerEntry(item, down)),
      );
    case "assignment_pattern":
      return node.parent?.type === "formal_parameters"
        ? bind(node, part("left"), part("right"), "block")
        : part("left");
    case "spread_element":
    case "rest_pattern":
      return operation(node, "...", parts(node).map(down));
    case "ternary_expression":
      return operation(node, "?", parts(node).map(down));
    case "binary_expression": {
      const operator = field(node, "operator")?.text ?? "";
      return operation(node, OPERATORS[operator] ?? operator, [part("left"), part("right")]);
    }
    case "unary_expression":
      return field(node, "operator")?.text === "void" ? part("argument") : undefined;
    default:
      return undefined;
  }
}

/** In `test("title", withDatabase(() => …))`, the wrapped function runs as the test does, and not as the file loads. */
function lowerArgument(arg: Syntax, down: Lower): Term {
  const isOfTest =
    arg.type === "call_expression" && /^(?:it|test)\b/.test(field(arg.parent?.parent, "function")?.text ?? "");
  const wraps =
    isOfTest &&
    parts(arg.parent)[0] !== arg &&
    childOfType(field(arg, "arguments"), "arrow_function", "function_expression");
  return wraps ? make.lambda(arg, [], block(arg, [down(arg)])) : down(arg);
}

/** `….then(check).catch(() => {})` is a `try` that hides whatever fails. */
function swallows(call: Syntax): boolean {
  const callee = field(call, "function");
  if (field(callee, "property")?.text !== "catch") return false;
  const body = field(parts(field(call, "arguments"))[0], "body");
  const isEmpty = body?.type === "statement_block" && parts(body).length === 0;
  return isEmpty && /\.then\(|^expect\(/.test(callee?.text ?? "");
}

function lowerEntry(item: Syntax, down: Lower): Term {
  const key = field(item, "key") ?? field(item, "name") ?? field(item, "property") ?? field(item, "left") ?? item;
  if (item.type === "spread_element" || item.type === "rest_pattern") return down(item);
  const text = key.type === "string" ? stringValue(key) : key.text;
  const keyTerm = key.type === "computed_property_name" ? down(key) : name(key, text);
  return pair(item, keyTerm, down(item.type === "method_definition" ? item : (field(item, "value") ?? key)));
}

/** The table of ``test.each`a | b ...` `` as a list of records. Any other tagged template is one argument. */
function tableOf(template: Syntax, down: Lower): Term {
  const [heading, ...pieces] = templatePieces(template);
  if (!/\.each$/.test(field(template.parent, "function")?.text ?? "")) return down(template);
  const columns = String(heading).split("|");
  const cells = pieces.filter((piece) => typeof piece !== "string");
  const rows = cells.flatMap((first, index) => {
    if (index % columns.length !== 0) return [];
    const row = cells.slice(index, index + columns.length);
    const at = { ...first, text: row.map(({ text }) => text).join(" | ") };
    return collection(
      at,
      row.map((cell, column) => pair(cell, name(cell, columns[column]?.trim()), down(cell))),
    );
  });
  return collection(template, rows);
}

function lowerFunction(node: Syntax, down: Lower): Term | undefined {
  switch (node.type) {
    case "required_parameter":
    case "optional_parameter": {
      const [target, fallback] = [down(field(node, "pattern")), field(node, "value")];
      return fallback ? bind(node, target, down(fallback), "block") : target;
    }
    case "arrow_function":
    case "function_expression":
    case "function_declaration":
    case "generator_function":
    case "generator_function_declaration":
    case "method_definition": {
      const written = field(node, "body");
      const value = down(written);
      const body: Term =
        written?.type === "statement_block" ? value : { kind: "exit", at: node, from: "function", value };
      const params = [...fields(node, "parameter"), ...parts(field(node, "parameters"))].map(down);
      const declared = node.type.endsWith("declaration") ? (field(node, "name")?.text ?? null) : null;
      return { ...make.lambda(node, params, body), name: declared };
    }
    case "class_declaration":
      return bind(node, down(field(node, "name")), operation(node, "class", [down(field(node, "body"))]), "block");
    default:
      return undefined;
  }
}

function lowerStatement(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const optional = (child: Syntax | undefined): Term | null => (child ? down(child) : null);
  switch (node.type) {
    case "program":
    case "statement_block":
      return block(
        node,
        parts(node).flatMap((child) => stepsOf(child, down)),
      );
    case "variable_declarator":
      return bind(
        node,
        part("name"),
        optional(field(node, "value")),
        node.parent?.type[0] === "v" ? "function" : "block",
      );
    case "assignment_expression":
      return bind(node, part("left"), part("right"), null);
    case "augmented_assignment_expression":
    case "update_expression":
      return bind(node, down(parts(node)[0]), operation(node, "updated", parts(node).map(down)), null);
    case "if_statement": {
      const no = optional(field(node, "alternative"));
      return { kind: "if", at: node, condition: part("condition"), yes: block(node, [part("consequence")]), no };
    }
    case "switch_statement": {
      const cases = parts(field(node, "body")).map((branch) => ({
        condition: field(branch, "value")
          ? operation(branch, "==", [part("value"), down(field(branch, "value"))])
          : null,
        body: block(
          branch,
          fields(branch, "body").flatMap((child) => stepsOf(child, down)),
        ),
      }));
      // A case may fall through into the next, so none is ruled out.
      const fallsThrough = cases.some(({ body }) => make.childrenOf(body).length === 0);
      const open = cases.map(({ condition, body }) => ({
        condition: condition && operation(node, "case", [condition, name(node, "case")]),
        body,
      }));
      return { kind: "block", at: node, steps: [make.branches(node, fallsThrough ? open : cases)], isBreakable: true };
    }
    case "for_in_statement": {
      const [key, target] = field(node, "operator")?.text === "in" ? [part("left"), null] : [null, part("left")];
      return { kind: "loop", at: node, key, target, source: part("right"), body: block(node, [part("body")]) };
    }
    case "for_statement":
    case "while_statement":
    case "do_statement": {
      const condition = field(node, "condition");
      const isWhole =
        /^\w+ \w+ ?= ?0;$/.test(field(node, "initializer")?.text ?? "") &&
        /^\w+ ?< ?\w+\.length$/.test(condition?.text ?? "");
      if (isWhole && field(node, "increment")?.type === "update_expression") {
        const [key, source] = [down(field(condition, "left")), down(field(field(condition, "right"), "object"))];
        return { kind: "loop", at: node, key, target: null, source, body: block(node, [part("body")]) };
      }
      const body = block(node, [part("body"), part("increment")]);
      const source = node.type === "do_statement" ? name(node, "do") : part("condition");
      return block(node, [part("initializer"), { kind: "loop", at: node, key: null, target: null, source, body }]);
    }
    case "try_statement": {
      const handler = field(node, "handler");
      const caught = {
        target: optional(field(handler, "parameter")),
        body: down(field(handler, "body")),
        catchesAll: true,
      };
      const tried: Term = { kind: "try", at: node, body: part("body"), handlers: handler ? [caught] : [] };
      const finalizer = field(field(node, "finalizer"), "body");
      return finalizer ? operation(node, "finally", [tried, down(finalizer)]) : tried;
    }
    case "return_statement":
      return { kind: "exit", at: node, from: "function", value: optional(parts(node)[0]) };
    case "break_statement":
    case "continue_statement":
      return { kind: "exit", at: node, from: "loop", value: null };
    case "throw_statement":
      return { kind: "throw", at: node, value: optional(parts(node)[0]) };
    default:
      return undefined;
  }
}

function stepsOf(node: Syntax, down: Lower): Term[] {
  const declaration = field(node, "declaration");
  if (node.type === "export_statement" && declaration) {
    // In a file that holds its own tests, what is exported is the product.
    const isProduct = node.parent?.text.includes("import.meta.vitest") ?? false;
    const shut = (step: Term): Term => (step.kind === "function" ? { ...step, isOpaque: isProduct } : step);
    const steps = stepsOf(declaration, down);
    return steps.map((step) =>
      step.kind === "bind" && step.value ? { ...step, value: shut(step.value) } : shut(step),
    );
  }
  if (node.type === "class_declaration") return [down(node), ...assertingMethods(node, down)];
  if (node.type === "import_statement") return importedBy(node, field(node, "source")?.text.slice(1, -1) ?? "");
  if (node.type !== "lexical_declaration" && node.type !== "variable_declaration") return [down(node)];
  return parts(node).flatMap((declarator) => {
    const value = field(declarator, "value");
    const specifier = value && moduleLoadedBy(value);
    return specifier === undefined ? [down(declarator)] : importedBy(declarator, specifier);
  });
}

/** Those of a page object, say. A call is led to them by the method's name, whatever it is called on. */
function assertingMethods(declaration: Syntax, down: Lower): Term[] {
  return parts(field(declaration, "body")).flatMap((node) => {
    const method = node.type === "method_definition" && MAY_ASSERT.test(node.text) ? down(node) : undefined;
    return method?.kind === "function" ? { ...method, name: field(node, "name")?.text ?? null, isMethod: true } : [];
  });
}

/** An import stands for the name that its module gives it, so that an alias or another path changes no subject. */
function importedBy(node: Syntax, specifier: string): Term[] {
  const isAssert = ASSERT_MODULE.test(specifier);
  const clause = childOfType(node, "import_clause") ?? field(node, "name");
  const picked = field(field(node, "value"), "property");
  return (clause ? descendants(clause) : []).flatMap((part) => {
    const isAliased = part.field === "name" && field(part.parent, "alias");
    if (!/^(?:identifier|shorthand_property_identifier_pattern)$/.test(part.type) || isAliased) return [];
    const isListed = /specifier|pattern/.test(part.parent?.type ?? "");
    const original = (isListed ? (field(part.parent, "name") ?? field(part.parent, "key") ?? part) : picked)?.text;
    const isWhole = original === undefined || original === "strict" || original === "default";
    const library = name(part, isAssert ? "assert" : part.text);
    const value = isWhole ? library : isAssert ? make.member(part, library, original) : name(part, original);
    return [bind(part, name(part), value, "block")];
  });
}
