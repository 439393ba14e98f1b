import type { Lower, Structure } from "../../core/language.ts";
import { rowsOf } from "../../core/scope.ts";
import { childOfType, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, collection, lastName, literal, name, not, operation, type Term } from "../../core/terms.ts";

const HOOK = /^(?:(?:async)?(?:setUp|SetUp|tearDown|TearDown)(?:Class|Module)?|(?:setup|teardown)(?:_\w+)?)$/;

export function lowerDefinition(node: Syntax, whole: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  const title = titleAt?.text ?? "";
  const decorators = parts(whole)
    .filter(({ type }) => type === "decorator")
    .map(down);
  const written = field(node, "body");
  const body = down(written);
  const isLocal = isInFunction(whole);
  if (node.type === "class_definition") {
    if (isLocal) {
      const applied = decorators.map((decorator) => make.call(decorator.at, decorator, []));
      return operation(whole, "class", [...applied, ...make.childrenOf(body).map(handedOut)]);
    }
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
  return { ...own, name: title, isMethod, isFixture };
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
export function marksOf(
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
export function structure({ at, callee, args }: make.TermOf<"call">): Structure | undefined {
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
