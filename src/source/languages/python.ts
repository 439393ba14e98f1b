import { type Check, claim, type Defined, type Language, type Lower, type Structure } from "../core/language.ts";
import { without } from "../core/layout.ts";
import { numeral, oneLine, quoted, unescaped } from "../core/literals.ts";
import { rowsOf } from "../core/scope.ts";
import { ancestor, childOfType, field, fields, parts, type Syntax } from "../core/syntax.ts";
import * as make from "../core/terms.ts";
import { bind, block, collection, lastName, literal, name, not, operation, type Term } from "../core/terms.ts";
import type { Import } from "../types.ts";

export const python: Language = {
  name: "python",
  grammars: { py: "python" },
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
};

const SEQUENCE = /^(?:tuple|expression_list|pattern_list|tuple_pattern)$/;
const OPERATORS: Record<string, string> = { and: "&&", or: "||" };
const CATCHES_ALL = /\b(?:Exception|BaseException|AssertionError)\b/;
const EXPECTS_ERROR = /^(?:raises|warns|deprecated_call|assert(?:Raises|Warns|Logs|NoLogs)\w*)$/;
const HOOK = /^(?:(?:async)?(?:setUp|SetUp|tearDown|TearDown)(?:Class|Module)?|(?:setup|teardown)(?:_\w+)?)$/;

function lowerValue(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const all = (): Term[] => parts(node).map(down);
  if (SEQUENCE.test(node.type)) return collection(node, all());
  switch (node.type) {
    case "string":
    case "concatenated_string": {
      const terms = piecesOf(node).map((piece) => (typeof piece === "string" ? literal(node, piece) : down(piece)));
      return terms.length === 1 && terms[0]?.kind === "literal" ? terms[0] : operation(node, "template", terms);
    }
    case "integer":
    case "float":
      return literal(node, numeral(node.text, true));
    case "true":
    case "false":
    case "none":
    case "ellipsis":
      return literal(node, node.text);
    case "identifier":
      return node.text === "self" || node.text === "cls" ? make.local(node, "self") : name(node);
    case "attribute":
      return make.member(node, part("object"), field(node, "attribute")?.text ?? "");
    case "subscript":
      return operation(node, "[]", all());
    case "call": {
      const given = field(node, "arguments");
      return make.call(
        node,
        part("function"),
        given?.type === "argument_list" ? parts(given).map(down) : [down(given)],
      );
    }
    case "list":
    case "set":
    case "dictionary":
    case "list_pattern":
      return collection(node, all());
    case "pair":
      return make.pair(
        node,
        field(node, "key")?.type === "identifier" ? operation(node, "key", [part("key")]) : part("key"),
        part("value"),
      );
    case "keyword_argument":
      return make.pair(node, part("name"), part("value"));
    case "list_splat":
    case "dictionary_splat":
    case "list_splat_pattern":
    case "dictionary_splat_pattern":
      return operation(node, "...", all());
    case "not_operator":
      return operation(node, "!", all());
    case "boolean_operator":
      return operation(node, OPERATORS[field(node, "operator")?.text ?? ""] ?? "", all());
    case "conditional_expression": {
      const [yes, condition, no] = all();
      return yes && condition && no && operation(node, "?", [condition, yes, no]);
    }
    case "comparison_operator":
      return lowerComparison(node, all());
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression": {
      const clause = childOfType(node, "for_in_clause");
      const item = bind(
        node,
        down(field(clause, "left")),
        operation(node, "#each", [down(field(clause, "right"))]),
        "block",
      );
      const rest = parts(node).filter((child) => child !== clause);
      return operation(node, "for", [item, ...rest.reverse().map(down)]);
    }
    case "lambda":
      return make.lambda(node, parts(field(node, "parameters")).map(down), {
        kind: "exit",
        at: node,
        from: "function",
        value: part("body"),
      });
    case "default_parameter":
    case "typed_default_parameter":
    case "named_expression":
      return bind(node, part("name"), part("value"), "function");
    default:
      return undefined;
  }
}

function lowerComparison(node: Syntax, operands: Term[]): Term | undefined {
  const operators = node.children.filter((child) => child.field === "operators").map(({ text }) => oneLine(text));
  const steps = operators.map((operator, index) => {
    const sides = operands.slice(index, index + 2);
    const plain = operation(node, operator.replace(/ ?not ?/, ""), sides);
    return operator.includes("not") ? not(plain) : plain;
  });
  return steps.length === 1 ? steps[0] : operation(node, "&&", steps);
}

function lowerStatement(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const optional = (child: Syntax | undefined): Term | null => (child ? down(child) : null);
  switch (node.type) {
    case "module":
      return {
        kind: "test",
        at: node,
        role: "group",
        title: null,
        ...marksOf(node, [], down),
        body: make.lambda(node, [], block(node, parts(node).map(down))),
      };
    case "block":
      return block(node, parts(node).map(down));
    case "decorated_definition":
      return lowerDefinition(field(node, "definition") ?? node, node, down);
    case "function_definition":
    case "class_definition":
      return lowerDefinition(node, node, down);
    case "import_from_statement":
      return block(
        node,
        fields(node, "name")
          .filter((item) => field(item, "alias"))
          .map((item) => bind(item, down(field(item, "alias")), name(item, field(item, "name")?.text), "function")),
      );
    case "assignment": {
      const [target, value] = [part("left"), optional(field(node, "right"))];
      const plain = bind(node, target, value, "function");
      if (node.parent?.parent?.parent?.type !== "class_definition" || target.kind !== "name") return plain;
      return block(node, [plain, bind(node, make.member(node, name(node, "self"), target.name), target, null)]);
    }
    case "augmented_assignment":
      return bind(node, part("left"), operation(node, "updated", [part("left"), part("right")]), "function");
    case "assert_statement":
      return make.call(node, name(node, "assert"), parts(node).slice(0, 1).map(down));
    case "if_statement":
      return make.branches(
        node,
        [node, ...fields(node, "alternative")].map((branch) => ({
          condition: optional(field(branch, "condition")),
          body: down(field(branch, "consequence") ?? field(branch, "body")),
        })),
      );
    case "for_statement":
    case "while_statement": {
      const source = down(field(node, "right") ?? field(node, "condition"));
      const loop: Term = {
        kind: "loop",
        at: node,
        key: null,
        target: optional(field(node, "left")),
        source,
        body: part("body"),
      };
      return field(node, "alternative") ? operation(node, "else", [loop, part("alternative")]) : loop;
    }
    case "try_statement": {
      const handlers = parts(node)
        .filter(({ type }) => type.startsWith("except"))
        .map((clause) => {
          const caught = field(clause, "value");
          const catchesAll = !caught || CATCHES_ALL.test(caught.text);
          return { target: optional(field(caught, "alias")), body: down(childOfType(clause, "block")), catchesAll };
        });
      const after = parts(node).filter(({ type }) => type === "else_clause" || type === "finally_clause");
      return operation(node, "finally", [{ kind: "try", at: node, body: part("body"), handlers }, ...after.map(down)]);
    }
    case "with_statement":
      return parts(childOfType(node, "with_clause")).reduceRight(
        (body, item) => lowerWith(item, body, down),
        part("body"),
      );
    case "return_statement":
      return { kind: "exit", at: node, from: "function", value: optional(parts(node)[0]) };
    case "break_statement":
    case "continue_statement":
      return { kind: "exit", at: node, from: "loop", value: null };
    case "raise_statement":
      if (/^raise (?:\w+\.)*SkipTest\b/.test(node.text)) return make.call(node, name(node, "skipTest"), []);
      return /^raise SystemExit\b/.test(node.text)
        ? down(parts(node)[0])
        : { kind: "throw", at: node, value: optional(parts(node)[0]) };
    case "pass_statement":
      return block(node, []);
    default:
      return undefined;
  }
}

/** `with raises(E): body` is read as `raises(E, lambda: body)`. */
function lowerWith(item: Syntax, body: Term, down: Lower): Term {
  const value = field(item, "value");
  const alias = field(value, "alias");
  const manager = down(alias ? parts(value)[0] : value);
  const bound = (term: Term): Term => (alias ? bind(item, down(alias), term, "function") : term);
  if (manager.kind === "call" && EXPECTS_ERROR.test(lastName(manager))) {
    const at = item.parent?.parent ?? item;
    return block(item, [bound({ ...manager, at, args: [...manager.args, make.lambda(body.at, [], body)] })]);
  }
  if (lastName(manager) === "suppress" && CATCHES_ALL.test(item.text)) {
    return { kind: "try", at: item, body, handlers: [{ target: null, body: block(item, []), catchesAll: true }] };
  }
  return block(item, [bound(manager), body]);
}

function lowerDefinition(node: Syntax, whole: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  const title = titleAt?.text ?? "";
  const decorators = parts(whole)
    .filter(({ type }) => type === "decorator")
    .map(down);
  const written = field(node, "body");
  const body = down(written);
  const isLocal = isInFunction(whole);
  if (node.type === "class_definition") {
    if (isLocal) return operation(whole, "class", make.childrenOf(body).map(handedOut));
    return {
      kind: "test",
      at: whole,
      role: "group",
      title,
      titleAt,
      ...marksOf(written, decorators, down),
      body: make.lambda(node, [], body),
    };
  }
  const params = parts(field(node, "parameters"))
    .filter(({ type }) => !type.endsWith("separator"))
    .map(down);
  const isMethod = whole.parent?.parent?.type === "class_definition";
  const own = make.lambda(
    whole,
    params.filter((param) => lastName(param) !== "self"),
    body,
  );
  const isFixture = decorators.some((decorator) => lastName(decorator) === "fixture");
  if (!isLocal && !isFixture && (title.startsWith("test") || HOOK.test(title))) {
    const marks = marksOf(undefined, decorators, down);
    const state = isRedefined(whole, title) ? "skipped" : marks.state;
    return {
      kind: "test",
      at: whole,
      role: HOOK.test(title) ? "hook" : "test",
      title,
      titleAt,
      ...marks,
      state,
      body: own,
    };
  }
  const wrapper = decorators.find(
    (decorator) => !/^(?:staticmethod|classmethod|fixture|contextmanager)$/.test(lastName(decorator)),
  );
  if (wrapper && isLocal) return bind(whole, name(whole, title), make.call(whole, wrapper, [own]), "function");
  return { ...own, name: title, isMethod };
}

/** The methods of a class inside a test are there for the code under test to call. */
function handedOut(term: Term): Term {
  return term.kind === "function" ? make.call(term.at, name(term.at, "method"), [term]) : term;
}

function isInFunction({ parent }: Syntax): boolean {
  return parent !== null && (parent.type === "function_definition" || isInFunction(parent));
}

/** Of two functions with one name, only the later is ever run. */
function isRedefined(node: Syntax, title: string): boolean {
  const nameOf = (other: Syntax): string | undefined => field(field(other, "definition") ?? other, "name")?.text;
  return node.parent?.children.some((other) => other.start > node.start && nameOf(other) === title) ?? false;
}

/** What the decorators say, with the `pytestmark` and `__test__` of a module or class. */
function marksOf(
  body: Syntax | undefined,
  decorators: Term[],
  down: Lower,
): Pick<make.Declared, "state" | "skipIf" | "tables"> {
  const assigned = (target: string): Term[] =>
    parts(body).flatMap((statement) => {
      const assignment = childOfType(statement, "assignment");
      const value = field(assignment, "left")?.text === target ? down(field(assignment, "right")) : undefined;
      return value ? (make.itemsOf(value) ?? [value]) : [];
    });
  const marks = [...decorators, ...assigned("pytestmark")];
  const argsOf = (pattern: RegExp): Term[][] =>
    marks.filter((mark) => pattern.test(lastName(mark))).map((mark) => (mark.kind === "call" ? mark.args : []));
  const conditions = (pattern: RegExp): Term[] =>
    argsOf(pattern).flatMap((args) => make.entry(args, "condition") ?? args.slice(0, 1));
  const unread = (term: Term): Term => (make.stringOf(term) === undefined ? term : name(term.at));
  const named = argsOf(/^parametrize$/).flatMap((args) => {
    const [names, rows] = [make.entry(args, "argnames") ?? args[0], make.entry(args, "argvalues") ?? args[1]];
    const listed = make.itemsOf(names)?.map(make.stringOf) ?? make.stringOf(names)?.split(",");
    if (!names || !rows) return [];
    const targets = (listed ?? []).flatMap((word) => (word?.trim() ? [name(names.at, word.trim())] : []));
    return [
      {
        target: targets.length === 1 && !make.itemsOf(names) && targets[0] ? targets[0] : collection(names.at, targets),
        rows,
      },
    ];
  });
  const positional = argsOf(/^expand$/).flatMap(([rows]) => (rows ? [{ target: null, rows }] : []));
  const mayFail = argsOf(/^(?:xfail|expectedFailure)$/).map(
    ([first]) => !first || first.kind === "pair" || first.at.text === "True",
  );
  const isSkipped = argsOf(/^skip$/).length > 0;
  return {
    state: isSkipped
      ? "skipped"
      : mayFail.includes(true)
        ? "expected-failure"
        : mayFail.length > 0
          ? "conditional"
          : "runs",
    skipIf: [
      ...conditions(/^skip[iI]f$/).map(unread),
      ...[...conditions(/^skipUnless$/), ...assigned("__test__")].map(not),
    ],
    tables: [...named, ...positional],
  };
}

/** The built-in functions that tables are made with. */
function structure({ at, callee, args }: make.TermOf<"call">): Structure | undefined {
  const valued = (value: Term): Structure => ({ kind: "value", value });
  const word = lastName(callee);
  if (word === "param") {
    // A row that is switched off feeds no assertion.
    if (/\b(?:skip|xfail)\b/.test(make.entry(args, "marks")?.at.text ?? ""))
      return valued(operation(at, "...", [collection(at, [])]));
    const values = args.filter(({ kind }) => kind !== "pair");
    return valued(values.length === 1 && values[0] ? values[0] : collection(at, values));
  }
  if (word === "approx" && args[0] && args.length === 1) return valued(args[0]);
  if (word === "approx") return valued(make.call(at, name(at, "closeTo"), args));
  if (word === "dict" && args.length > 0 && args.every(({ kind }) => kind === "pair"))
    return valued(collection(at, args));
  const pairs = word === "items" && callee.kind === "member" ? make.itemsOf(callee.object) : undefined;
  if (pairs?.length)
    return valued(
      collection(
        callee.at,
        pairs.map((item) => collection(item.at, make.childrenOf(item))),
      ),
    );
  const [rows, ...others] = callee.kind === "name" && (word === "enumerate" || word === "zip") ? args.map(rowsOf) : [];
  if (!rows || (word === "zip" && others.includes(undefined))) return undefined;
  const cellsOf = (row: Term, index: number): Term[] =>
    word === "zip"
      ? [row, ...others.flatMap((column) => column?.[index] ?? [])]
      : [literal(row.at, String(index)), row];
  return valued(
    collection(
      args[0]?.at ?? at,
      rows.map((row, index) => collection(row.at, cellsOf(row, index))),
    ),
  );
}

const RELATIONS: [RegExp, string][] = [
  [/^(?:(?:Dict|List|Tuple|Set|Sequence|MultiLine|Count|Items)?Equals?)$/, "=="],
  [/^Is$/, "is"],
  [/^Is(?:Instance|Subclass)$/, "type"],
  [/^Greater$/, ">"],
  [/^GreaterEqual$/, ">="],
  [/^Less$/, "<"],
  [/^LessEqual$/, "<="],
  [/^Regex/, "matches"],
];

function check(term: Term): Check | undefined {
  if (term.kind !== "call") return undefined;
  const { at, callee } = term;
  const word = lastName(term);
  const receiver = callee.kind === "member" ? callee.object : undefined;
  const args = term.args.filter((arg) => arg.kind !== "pair" || make.keyOf(arg) !== "msg");
  const [first, second] = args.map((arg) => (arg.kind === "pair" ? arg.value : arg));
  const isRunner = !receiver || /^(?:self|pytest)$/.test(lastName(receiver));
  if (isRunner && word === "fail") return { kind: "fail" };
  if (isRunner && (word === "skipTest" || (receiver && /^(?:skip|xfail)$/.test(word)))) return { kind: "skip" };
  if (/^(?:exit|SystemExit)$/.test(word) && first) {
    if (first.kind === "literal") return first.value === "0" ? undefined : { kind: "fail" };
    return first.kind === "operation" ? claim("true", first, [], true) : undefined;
  }
  if (EXPECTS_ERROR.test(word)) return ofRaises(word, args, at);
  if (receiver && /^assert_(?:not_|any_|has_)?(?:call|await)/.test(word)) {
    const count = /not_/.test(word) ? "0" : word.endsWith("once") ? "1" : undefined;
    if (count) return claim("==", make.member(at, receiver, "call_count"), [literal(at, count)]);
    return claim(word.endsWith("with") ? "==" : word, receiver, args.length > 0 ? [collection(at, args)] : []);
  }
  if (!first || !/^assert(?:$|_$|[A-Z])/.test(word)) return undefined;
  const isNegated = word.includes("Not");
  const method = word.slice("assert".length).replace("Not", "");
  if (/^(?:|_|True|False)$/.test(method)) return claim("true", first, [], method === "False");
  if (method === "IsNone") return claim("is", first, [literal(at, "None")], isNegated);
  if (!second) return undefined;
  if (method === "In") return claim("contains", second, [first], isNegated);
  if (method.startsWith("AlmostEqual")) return claim(args.length > 2 ? "near" : "==", first, args.slice(1), isNegated);
  const relation = RELATIONS.find(([pattern]) => pattern.test(method))?.[1];
  return relation ? claim(relation, first, [second], isNegated) : undefined;
}

/** The block of a `with` comes last. In `assertRaises(E, f, x)`, the call is spelled out by its parts. */
function ofRaises(word: string, args: Term[], at: Syntax): Check {
  const last = args.at(-1);
  const isBlock = last?.kind === "operation" && last.operator === "does";
  const count = isBlock ? args.length - 1 : word.includes("Regex") ? 2 : 1;
  const [callee, ...given] = args.slice(count);
  const expected = args.slice(0, count).map((arg) => (arg.kind === "pair" ? arg.value : arg));
  if (!callee) return { kind: "idle" };
  return claim("throws", isBlock ? callee : operation(at, "does", [make.call(at, callee, given)]), expected);
}

/** A string as literals with the interpolations between them. Adjacent strings are one, since a formatter joins them. */
function piecesOf(node: Syntax): (string | Syntax)[] {
  const pieces: (string | Syntax)[] = [];
  let text = "";
  let isBytes = false;
  for (const string of node.type === "string" ? [node] : parts(node)) {
    const prefix = string.children[0]?.text.toLowerCase() ?? "";
    isBytes ||= prefix.includes("b");
    for (const child of string.children.slice(1, -1)) {
      if (child.type === "interpolation") {
        pieces.push(...(text ? [quoted(text)] : []), child);
        text = "";
      } else {
        const plain = prefix.includes("f") ? child.text.replace(/([{}])\1/g, "$1") : child.text;
        text += prefix.includes("r") ? plain.replaceAll("\r\n", "\n") : unescaped(plain);
      }
    }
  }
  return text || pieces.length === 0 ? [...pieces, `${isBytes ? "b" : ""}${quoted(text)}`] : pieces;
}

const GROUPED =
  /^(?:(?:binary|boolean|comparison|not|unary)_operator|conditional_expression|lambda|await|yield|named_expression)$/;

function spell(node: Syntax): (string | Syntax)[] | undefined {
  if (!node.isNamed) return node.type === ";" ? [] : undefined;
  if (node.type === "tuple_pattern" && !childOfType(node, ",")) return without(node, "(", ")");
  if (SEQUENCE.test(node.type)) return ["(", ...without(node, "(", ")"), ")"];
  // In an annotation, the parser reads `a | b` in two ways, depending on the parentheses around it.
  if (field(node, "operator")?.text === "|" && ancestor(node, ({ type }) => type === "type")) return undefined;
  if (GROUPED.test(node.type)) return ["(", ...node.children, ")"];
  switch (node.type) {
    case "string":
    case "concatenated_string": {
      const isDocstring = node.parent?.type === "expression_statement" && node.parent.children.length === 1;
      const trimmed = (piece: string): string => quoted(oneLine(JSON.parse(piece.replace(/^b/, ""))));
      return piecesOf(node).map((piece) => (isDocstring && typeof piece === "string" ? trimmed(piece) : piece));
    }
    case "integer":
    case "float":
      return [numeral(node.text, true)];
    case "format_specifier":
      return [node.text];
    case "block":
      return ["{", ...node.children, "}"];
    case "parenthesized_expression":
    case "with_clause":
      return without(node, "(", ")");
    case "argument_list":
      return node.field === "superclasses" && parts(node).length === 0 ? [] : undefined;
    case "subscript":
      // `a[1,]` is not `a[1]`.
      return fields(node, "subscript").length === 1
        ? node.children.map((child) => (child.type === "," ? "," : child))
        : undefined;
    case "import_from_statement":
    case "future_import_statement":
      return [
        ...without(node, "(", ")").filter(
          (child, index, all) => child.type !== "," || all.slice(index).some(({ field }) => field),
        ),
        ";",
      ];
    case "expression_statement":
      return childOfType(node, ",") ? ["(", ...node.children, ")", ";"] : [...node.children, ";"];
    default:
      return node.type.endsWith("_statement") ? [...node.children, ";"] : undefined;
  }
}

function defines(node: Syntax): Defined[] | undefined {
  const defined = field(node, node.type === "assignment" ? "left" : "name");
  const own = field(defined, "object")?.text === "self" ? field(defined, "attribute") : undefined;
  if (own) return [{ kind: "value", name: own, owner: "self" }];
  if (defined?.type !== "identifier") return undefined;
  if (node.type === "function_definition") return [{ kind: "function", name: defined }];
  if (node.type === "class_definition") return [{ kind: "type", name: defined }];
  return node.type === "assignment" ? [{ kind: "value", name: defined }] : undefined;
}

function imports(node: Syntax): Import[] | undefined {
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
