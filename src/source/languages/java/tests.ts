import type { Lower } from "../../core/language.ts";
import { numeral, quoted } from "../../core/literals.ts";
import { childOfType, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { block, collection, type Declared, entry, itemsOf, literal, stringOf, type Term } from "../../core/terms.ts";
import { lowerMembers, methodsNamed, paramsOf } from "../common/classes.ts";
import { throwing } from "../common/forms.ts";

const TEST = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)$/;
const HOOK = /^(?:Before|After)(?:Each|All|Class|Method)?$/;
const CSV_CELL = /\s*('[^']*'|[^,]*?)\s*(?:,|$)/g;

interface Annotation {
  name: string;
  at: Syntax;
  args: Term[];
}

function annotationsOf(node: Syntax, down: Lower): Annotation[] {
  return parts(childOfType(node, "modifiers")).map((at) => ({
    name: field(at, "name")?.text.split(".").at(-1) ?? "",
    at,
    args: parts(field(at, "arguments")).map(down),
  }));
}

function stateOf(annotations: Annotation[]): Declared["state"] {
  const isOff = ({ name, args }: Annotation): boolean =>
    /^(?:Disabled|Ignore)$/.test(name) || entry(args, "enabled")?.at.text === "false";
  if (annotations.some(isOff)) return "skipped";
  return annotations.some(({ name }) => /^(?:Dis|En)abled[A-Z]/.test(name)) ? "conditional" : "runs";
}

export function lowerClass(node: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  const body = make.lambda(node, [], block(node, lowerMembers(parts(field(node, "body")), down)));
  const state = stateOf(annotationsOf(node, down));
  return { kind: "test", at: node, role: "group", title: titleAt?.text ?? "", titleAt, body, state };
}

export function lowerMethod(node: Syntax, down: Lower): Term {
  const titleAt = field(node, "name");
  const title = titleAt?.text ?? "";
  const annotations = annotationsOf(node, down);
  const own = make.lambda(node, paramsOf(node), down(field(node, "body")));
  const mark = annotations.find(({ name }) => TEST.test(name));
  const isInherited = /TestCase$/.test(field(node.parent?.parent, "superclass")?.text ?? "");
  const isHook = annotations.some(({ name }) => HOOK.test(name)) || (isInherited && /^(?:setUp|tearDown)$/.test(title));
  if (isHook) return { kind: "test", at: node, role: "hook", title, titleAt, body: own, state: "runs" };
  if (!mark && !(isInherited && title.startsWith("test")))
    return { ...own, name: title, isOpaque: !field(node, "body") };

  const error = entry(mark?.args, "expected") ?? entry(mark?.args, "expectedExceptions");
  const acceptsFailure = /\b(?:Throwable|Error|Assertion\w*Error)\b/.test(error?.at.text ?? "");
  const body = mark && error ? { ...own, body: throwing(mark.at, own.body, [error], acceptsFailure) } : own;
  const rows = annotations.flatMap((annotation) => rowsFrom(annotation, down));
  const tables = rows.length > 0 ? [{ target: null, rows: collection(tableOf(rows, node), rows) }] : [];
  // JUnit passes over a private method without a word.
  const state = childOfType(childOfType(node, "modifiers"), "private") ? "skipped" : stateOf(annotations);
  return { kind: "test", at: node, role: "test", title, titleAt, body, state, tables };
}

/** A table that a method provides lies outside the test. */
function tableOf([row]: Term[], test: Syntax): Syntax {
  return (row && (row.at.start < test.start || row.at.end > test.end) && row.at.parent) || test;
}

function rowsFrom({ name, at, args }: Annotation, down: Lower): Term[] {
  const [first] = args;
  const value = entry(args, "value") ?? entry(args, "textBlock") ?? (first?.kind === "pair" ? first.value : first);
  const values = itemsOf(value) ?? (value ? [value] : []);
  if (name === "ValueSource") return values;
  if (/^(?:Null|Empty|NullAndEmpty)Source$/.test(name)) {
    return [...(name.includes("Null") ? ["null"] : []), ...(name.includes("Empty") ? ['""'] : [])].map((one) =>
      literal(at, one),
    );
  }
  if (name === "CsvSource") {
    const delimiter = (entry(args, "delimiter") ?? entry(args, "delimiterString"))?.at.text.slice(1, -1);
    return values.flatMap((row) => csvRows(row, delimiter));
  }
  if (name !== "MethodSource") return [];
  const providers = values.length > 0 ? values.map(stringOf) : [field(at.parent?.parent, "name")?.text];
  return providers.flatMap((provider) => {
    const method = methodsNamed(at, provider ?? "").find((one) => paramsOf(one).length === 0);
    const [only, ...others] = parts(field(method, "body"));
    return (only?.type === "return_statement" && others.length === 0 && itemsOf(down(parts(only)[0]))) || [];
  });
}

function csvRows(written: Term, delimiter: string | undefined): Term[] {
  const lines = stringOf(written)
    ?.split("\n")
    .filter((line) => line.trim() && !line.trim().startsWith("#"));
  const cellOf = (cell: string): Term => {
    if (/^(?:|true|false)$/.test(cell)) return literal(written.at, cell || "null");
    return literal(
      written.at,
      /^-?\d+(?:\.\d+)?$/.test(cell) ? numeral(cell, true) : quoted(cell.replace(/^'(.*)'$/, "$1")),
    );
  };
  return (lines ?? []).map((line) => {
    const cells = delimiter
      ? line.split(delimiter)
      : [...line.slice(0, 2000).matchAll(CSV_CELL)].map(([, cell = ""]) => cell);
    return collection(
      written.at,
      cells.map((cell) => cellOf(cell.trim())),
    );
  });
}
