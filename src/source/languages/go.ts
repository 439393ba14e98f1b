import { type Check, claim, type Defined, type Language, type Lower, type Structure } from "../core/language.ts";
import { without } from "../core/layout.ts";
import { numeral, oneLine, quoted, unescaped } from "../core/literals.ts";
import { ancestor, childOfType, descendants, field, fields, isComment, parts, type Syntax } from "../core/syntax.ts";
import * as make from "../core/terms.ts";
import { bind, block, collection, lastName, literal, name, not, operation, type Term } from "../core/terms.ts";
import { breaks } from "./go/breaking.ts";
import { phrases } from "./go/phrases.ts";
import { signs } from "./go/signs.ts";

export const go: Language = {
  name: "go",
  hasStrictBooleans: true,
  wrappers: ["expression_statement", "parenthesized_expression", "literal_element", "go_statement"],
  lower: (node, down) => lowerValue(node, down) ?? lowerFunction(node, down) ?? lowerStatement(node, down),
  structure,
  check,
  spell,
  defines,
  signs,
  imports(node) {
    const path = node.type === "import_spec" ? field(node, "path") : undefined;
    return path && [{ specifier: path.text.slice(1, -1), start: path.start + 1, end: path.end - 1 }];
  },
  phrases,
  breaks,
};

/** What a `*testing.T` is called once its variable has been replaced. */
const TESTING = "testing.T";
const OUTPUT = /^\/[/*]\s*(?:unordered )?output:/i;

function literalOf(node: Syntax): string | undefined {
  if (node.type === "raw_string_literal") return quoted(node.text.slice(1, -1).replaceAll("\r", ""));
  if (node.type === "interpreted_string_literal") return quoted(unescaped(node.text.slice(1, -1)));
  if (/^(?:int|float|imaginary)_literal$/.test(node.type)) return numeral(node.text, true);
  return /^(?:rune_literal|true|false|nil)$/.test(node.type) ? node.text : undefined;
}

function lowerValue(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const value = literalOf(node);
  if (value !== undefined) return literal(node, value);
  switch (node.type) {
    case "selector_expression":
      return make.member(node, part("operand"), field(node, "field")?.text ?? "");
    case "variadic_argument":
      return operation(node, "...", parts(node).map(down));
    case "index_expression":
      return operation(node, "[]", parts(node).map(down));
    case "call_expression":
      if (field(node, "function")?.text === "panic") return { kind: "throw", at: node, value: part("arguments") };
      return make.call(node, part("function"), parts(field(node, "arguments")).map(down));
    case "expression_list":
      return parts(node).length === 1 ? down(parts(node)[0]) : collection(node, parts(node).map(down));
    case "composite_literal":
      return lowerComposite(field(node, "body") ?? node, field(node, "type"), down);
    case "unary_expression":
      return field(node, "operand")?.type === "composite_literal" ? part("operand") : undefined;
    case "binary_expression": {
      const operator = field(node, "operator")?.text;
      if (field(node, "right")?.type !== "nil" || !/(?:^e|err\w*|^recover\(\))$/i.test(field(node, "left")?.text ?? ""))
        return undefined;
      const fails = operation(node, "fails", [part("left")]);
      return operator === "==" ? not(fails) : fails;
    }
    default:
      return undefined;
  }
}

/** A row such as `{"a", 1}` gets the names of its fields from its type. */
function lowerComposite(body: Syntax, written: Syntax | undefined, down: Lower): Term {
  const type = written && resolveType(written);
  const inner = field(type, "element") ?? field(type, "value");
  const declared = type?.type === "struct_type" ? parts(parts(type)[0]) : [];
  const names = declared.flatMap((line) => (field(line, "name") ? fields(line, "name") : fields(line, "type")));
  const lowerElement = (element: Syntax | undefined): Term => {
    const nested = childOfType(element, "literal_value");
    return nested ? lowerComposite(nested, inner, down) : down(element);
  };
  const items = parts(body).map((item, index) => {
    const key = field(item, "key");
    if (!key) return names[index] ? make.pair(item, name(names[index]), lowerElement(item)) : lowerElement(item);
    return make.pair(item, lowerElement(key), lowerElement(field(item, "value")));
  });
  const isForeign =
    written !== undefined && type === written && /^(?:type_identifier|qualified_type|generic_type)$/.test(written.type);
  // A value of one of the product's types has methods and fields that are not written here.
  return isForeign && body.parent?.type === "composite_literal"
    ? make.call(body, name(written), items)
    : collection(body, items);
}

const typesByFile = new WeakMap<Syntax, Syntax[]>();

function resolveType(type: Syntax): Syntax {
  if (type.type === "pointer_type") return resolveType(parts(type)[0] ?? type.children[0] ?? type);
  const root = type.type === "type_identifier" ? ancestor(type, ({ parent }) => !parent) : undefined;
  if (!root) return type;
  const specs = typesByFile.get(root) ?? descendants(root).filter((node) => node.type === "type_spec");
  typesByFile.set(root, specs);
  const named = specs.filter((spec) => field(spec, "name")?.text === type.text);
  return field(named.findLast(({ start }) => start < type.start) ?? named[0], "type") ?? type;
}

function lowerFunction(node: Syntax, down: Lower): Term | undefined {
  if (!/^(?:function_declaration|method_declaration|func_literal)$/.test(node.type)) return undefined;
  const titleAt = field(node, "name");
  const title = titleAt?.text ?? null;
  const declared = parts(field(node, "parameters"));
  const params = declared.flatMap((param) => (field(param, "name") ? fields(param, "name") : [param]));
  const handles = params.filter(({ parent }) => /\b(?:testing\.(?:[TF]|TB)|TestingT)$/.test(parent?.text ?? ""));
  const receiver = fields(parts(field(node, "receiver"))[0], "name");
  const aliases = [
    ...handles.map((param) => bind(param, name(param), make.local(param, TESTING), "block")),
    ...receiver.map((param) => bind(param, name(param), make.local(param, "self"), "block")),
  ];
  const isExample = title?.startsWith("Example") === true && params.length === 0;
  const output = isExample ? outputOf(node) : [];
  const steps = [...aliases, down(field(node, "body"))];
  const printed = make.call(node, name(node, "Output"), [
    make.lambda(field(node, "body") ?? node, [], block(node, steps)),
    literal(node, quoted(output.join("\n"))),
  ]);
  const own = make.lambda(
    node,
    params.map((param) =>
      param.parent?.type.startsWith("variadic") ? operation(param, "...", [name(param)]) : name(param),
    ),
    block(node, output.length > 0 ? [printed] : steps),
  );
  const isMethod = node.type === "method_declaration";
  const isTest =
    /^(?:Test|Fuzz)(?![a-z])/.test(title ?? "") && title !== "TestMain" && (isMethod || handles.length > 0);
  if (!isTest && !isExample) return { ...own, name: title, isMethod };
  // An example without an output is compiled and never run.
  const state = isExample && output.length === 0 ? "skipped" : "runs";
  return { kind: "test", at: node, role: "test", title, titleAt, body: own, state };
}

/** The lines of an example's `// Output:` comment. */
function outputOf(example: Syntax): string[] {
  const comments = descendants(example).filter(isComment);
  const start = comments.findLastIndex(({ text }) => OUTPUT.test(text));
  return start === -1 ? [] : comments.slice(start).map(({ text }) => oneLine(text.slice(2)));
}

function lowerStatement(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const optional = (child: Syntax | undefined): Term | null => (child ? down(child) : null);
  switch (node.type) {
    case "source_file": {
      const tags = node.children.find(({ text }) => /^\/\/(?:go:build| \+build) /.test(text))?.text;
      const state = !tags ? "runs" : /build +(?:ignore|never|false)\b/.test(tags) ? "skipped" : "conditional";
      return {
        kind: "test",
        at: node,
        role: "group",
        title: null,
        state,
        body: make.lambda(node, [], block(node, stepsOf(node, down))),
      };
    }
    case "block":
      return block(node, stepsOf(node, down));
    case "var_spec":
    case "const_spec": {
      const names = fields(node, "name").map((part) => name(part));
      return bind(
        node,
        names.length === 1 && names[0] ? names[0] : collection(node, names),
        optional(field(node, "value")),
        "block",
      );
    }
    case "short_var_declaration":
      // `tt := tt` copies a loop's variable.
      return field(node, "left")?.text === field(node, "right")?.text
        ? block(node, [])
        : bind(node, part("left"), part("right"), "block");
    case "assignment_statement":
    case "inc_statement":
    case "dec_statement": {
      const isPlain = field(node, "operator")?.text === "=";
      return bind(
        node,
        down(parts(node)[0]),
        isPlain ? part("right") : operation(node, "updated", parts(node).map(down)),
        null,
      );
    }
    case "defer_statement":
      return down(parts(node)[0]);
    case "if_statement": {
      const no = optional(field(node, "alternative"));
      return block(node, [
        part("initializer"),
        { kind: "if", at: node, condition: part("condition"), yes: part("consequence"), no },
      ]);
    }
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement": {
      const cases = parts(node).filter(({ type }) => type.endsWith("_case"));
      const chain = make.branches(
        node,
        cases.map((branch) => ({
          condition: conditionOf(branch, node, down),
          body: block(branch, stepsOf(childOfType(branch, "statement_list"), down)),
        })),
      );
      return { kind: "block", at: node, steps: [part("initializer"), chain], isBreakable: true };
    }
    case "for_statement": {
      const [range, clause] = [childOfType(node, "range_clause"), childOfType(node, "for_clause")];
      const [key = null, target = null] = parts(field(range, "left")).map(down);
      const source = down(
        field(range, "right") ??
          field(clause, "condition") ??
          parts(node).find((child) => child !== clause && !child.field),
      );
      const body = block(node, [part("body"), down(field(clause, "update"))]);
      return block(node, [down(field(clause, "initializer")), { kind: "loop", at: node, key, target, source, body }]);
    }
    case "return_statement":
      return { kind: "exit", at: node, from: "function", value: optional(parts(node)[0]) };
    case "break_statement":
    case "continue_statement":
      return { kind: "exit", at: node, from: "loop", value: null };
    case "type_declaration":
    case "import_declaration":
      return block(node, []);
    default:
      return undefined;
  }
}

function stepsOf(node: Syntax | undefined, down: Lower): Term[] {
  const isList = ({ type }: Syntax): boolean =>
    /^(?:statement_list|var_spec_list|(?:var|const)_declaration)$/.test(type);
  return parts(node).flatMap((child) => (isList(child) ? stepsOf(child, down) : [down(child)]));
}

function conditionOf(branch: Syntax, statement: Syntax, down: Lower): Term | null {
  if (branch.type === "default_case") return null;
  const subject = field(statement, "value");
  const options =
    branch.type === "expression_case" ? parts(field(branch, "value")) : parts(branch).filter(({ field }) => field);
  const operator = branch.type === "type_case" ? "instanceof" : "==";
  const tests = options.map((option) =>
    subject ? operation(option, operator, [down(subject), down(option)]) : down(option),
  );
  return tests.length === 1 && tests[0] ? tests[0] : operation(branch, "||", tests);
}

function isHandle(term: Term | undefined): boolean {
  if (term?.kind === "name") return term.name === TESTING;
  return term !== undefined && /^(?:t|T|tb|TB)$/.test(lastName(term));
}

function structure({ callee, args }: make.TermOf<"call">, written: make.TermOf<"call">): Structure | undefined {
  const [title, body] = args;
  const isRun =
    callee.kind === "member" &&
    callee.name === "Run" &&
    (isHandle(callee.object) || lastName(callee.object) === "self");
  if (!isRun || !title || !body) return undefined;
  const [titleAt] = written.args;
  return {
    kind: "test",
    role: "test",
    title: make.stringOf(titleAt) ?? "*",
    titleAt: titleAt?.at,
    body,
    state: "runs",
  };
}

const RELATIONS: [RegExp, string][] = [
  [/^(?:Equal|EqualValues|Exactly|DeepEqual|JSONEq|YAMLEq|ElementsMatch|EqualExportedValues)$/, "=="],
  [/^Same$/, "is"],
  [/^(?:Error|ErrorIs|ErrorAs|EqualError|ErrorContains|Panics\w*)$/, "throws"],
  [/^(?:IsType|Implements)$/, "type"],
  [/^Contains$/, "contains"],
  [/^Greater$/, ">"],
  [/^GreaterOrEqual$/, ">="],
  [/^Less$/, "<"],
  [/^LessOrEqual$/, "<="],
  [/^(?:Regexp|InDelta|InEpsilon|Subset|WithinDuration)$/, "near"],
];

function check(term: Term): Check | undefined {
  if (term.kind !== "call") return undefined;
  const word = lastName(term);
  const receiver = term.callee.kind === "member" ? term.callee.object : undefined;
  const args = term.args.filter((arg) => !isHandle(arg));
  if (!receiver && word === "Output" && args[0]) return claim("snapshot", args[0], args.slice(1));
  if (isHandle(receiver) || (receiver && lastName(receiver) === "log" && word.startsWith("Fatal"))) {
    if (/^(?:Errorf?|Fatal\w*|Fail|FailNow)$/.test(word)) return { kind: "fail" };
    return /^Skip(?:f|Now)?$/.test(word) ? { kind: "skip" } : undefined;
  }
  const isHanded = args.length < term.args.length;
  const library = receiver ? make.chainOf(receiver).map((link) => link.name) : [];
  const isTestify =
    library.some((part) => /^(?:assert|require|Assert|Require|is)$/.test(part)) || library.join() === "self";
  if (isTestify && word === "New") return undefined;
  const stated = isTestify ? ofTestify(word.replace(/f$/, ""), args, term.at) : undefined;
  if (stated) return stated;
  if (receiver && /^(?:To|Should|ToNot|NotTo|ShouldNot)$/.test(word)) {
    return claim(lastName(args[0] ?? term) === "Equal" ? "==" : "matches", receiver, args, word.includes("Not"));
  }
  return isHanded ? { kind: "helper", args } : undefined;
}

function ofTestify(word: string, [first, second]: Term[], at: Syntax): Check | undefined {
  if (/^Fail(?:Now)?$/.test(word)) return { kind: "fail" };
  if (!first) return undefined;
  const isNegated = /^Not?[A-Z]|^NilError$/.test(word);
  const method = word.replace(/^Not?(?=[A-Z])|^Nil(?=Error)/, "").replace(/^Err$/, "Error");
  const length = make.call(at, name(at, "len"), [first]);
  if (/^(?:True|False|Assert|Check)$/.test(method)) return claim("true", first, [], method === "False");
  if (method === "Nil") return claim("==", first, [literal(at, "nil")], isNegated);
  if (method === "Empty" || method === "Zero")
    return isNegated ? claim("present", first) : claim("==", method === "Zero" ? first : length, [literal(at, "0")]);
  if (method === "Error" || method === "Panics") return claim("throws", first, [], isNegated);
  if (!second) return undefined;
  if (method === "Len") return claim("==", length, [second]);
  const relation = RELATIONS.find(([pattern]) => pattern.test(method))?.[1];
  const isExpectedFirst = /^(?:==|is|type|near)$/.test(relation ?? "") || method.startsWith("Panics");
  return relation
    ? claim(relation, isExpectedFirst ? second : first, [isExpectedFirst ? first : second], isNegated)
    : undefined;
}

function spell(node: Syntax): (string | Syntax)[] | undefined {
  const value = literalOf(node);
  if (value !== undefined) return [value];
  if (isComment(node)) {
    if (/^\/\/go:(?:build|embed) /.test(node.text)) return [node.text.replace(/\s+/g, "")];
    const example = ancestor(node, ({ type }) => type === "function_declaration");
    const text = oneLine(node.text.slice(2));
    return example && field(example, "name")?.text.startsWith("Example") && outputOf(example).includes(text)
      ? [quoted(text)]
      : undefined;
  }
  switch (node.type) {
    case ";":
      return node.parent?.type === "for_clause" ? undefined : [];
    case "parenthesized_expression":
    case "parenthesized_type":
      return without(node, "(", ")");
    case "binary_expression":
    case "unary_expression":
      return ["(", ...node.children, ")"];
    case "import_spec_list":
      // gofmt sorts them.
      return parts(node).toSorted((a, b) => ((field(a, "path")?.text ?? "") < (field(b, "path")?.text ?? "") ? -1 : 1));
    case "parameter_list": {
      const [only, ...others] = parts(node);
      return node.field === "result" && others.length === 0 && !field(only, "name") ? parts(node) : undefined;
    }
    case "empty_statement":
      return [];
    default:
      return /_(?:statement|spec|elem)$|^(?:short_var|field)_declaration$/.test(node.type)
        ? [...node.children, ";"]
        : undefined;
  }
}

function defines(node: Syntax): Defined[] | undefined {
  const as = (kind: Defined["kind"], owner?: string): Defined[] =>
    fields(node, "name").map((name) => ({ kind, name, owner }));
  switch (node.type) {
    case "function_declaration":
    case "method_elem":
      return as("function");
    case "method_declaration":
      return as(
        "function",
        descendants(field(node, "receiver") ?? node).find(({ type }) => type === "type_identifier")?.text,
      );
    case "package_clause":
      return parts(node).map((name) => ({ kind: "value", name }));
    case "type_spec":
    case "type_alias":
      return as("type");
    case "var_spec":
    case "const_spec":
    case "field_declaration":
      return as("value");
    default:
      return undefined;
  }
}
