import type { Structure } from "../../core/language.ts";
import { rowsOf } from "../../core/scope.ts";
import { field } from "../../core/syntax.ts";
import {
  chainOf,
  collection,
  type Declared,
  entry,
  itemsOf,
  keyOf,
  type Link,
  literal,
  local,
  not,
  stringOf,
  type Term,
  type TermOf,
} from "../../core/terms.ts";
import { isAnnotation, isTestContext } from "./context.ts";

const TEST = /^[xf]?(?:it|test|specify)$|^tape?$/;
const GROUP = /^[xf]?(?:describe|context|suite)$/;
const HOOK = /^(?:(?:before|after)(?:Each|All)?|(?:suiteS|s)etup|(?:suiteT|t)eardown)$/;
const MODIFIER =
  /^(?:|skip|ignore|only|todo|fails?|failing|fixme|skipIf|runIf|if|each|for|concurrent|sequential|serial|parallel|shuffle|cb|extend|always|prop)$/;
const PLACEHOLDER = /%[sdifjop#$]|\$[\w.#]+/g;

export function structure(call: TermOf<"call">, written: TermOf<"call">): Structure | undefined {
  const chain = chainOf(call.callee);
  if (isAnnotation(chain, call.args)) return undefined;
  return (
    ofTable(call, chain) ??
    ofPart(call, chain) ??
    ofChoice(call, written) ??
    ofTest(chain, call, written) ??
    ofAlias(call, written)
  );
}

function ofTable({ at, callee, args }: TermOf<"call">, chain: Link[]): Structure | undefined {
  const [first] = args;
  if (callee.kind !== "member" || !first) return undefined;
  const isList =
    first.kind === "function" && (callee.name === "forEach" || (callee.name === "map" && rowsOf(callee.object)));
  if (isList) return { kind: "each", source: callee.object, body: first };
  if (chain[0]?.name !== "Object") return undefined;
  if (callee.name === "freeze") return { kind: "value", value: first };
  const pairs = itemsOf(first)?.filter((item) => item.kind === "pair");
  if (!pairs?.length || !/^(?:entries|keys|values)$/.test(callee.name)) return undefined;
  const rows = pairs.map((item) => {
    const key = literal(item.at, JSON.stringify(keyOf(item) ?? "*"));
    return callee.name === "keys"
      ? key
      : callee.name === "values"
        ? item.value
        : collection(item.at, [key, item.value]);
  });
  return { kind: "value", value: collection(first.at ?? at, rows) };
}

/** AVA's `test.macro(…)` is the function that it is given. Playwright's `test.step.skip(…)` never calls its own. */
function ofPart({ at, args: [first] }: TermOf<"call">, chain: Link[]): Structure | undefined {
  const path = chain.map(({ name }) => name).join(".");
  if (path.endsWith("test.step.skip")) return { kind: "value", value: collection(at, []) };
  const macro = path.endsWith("test.macro") ? (entry(itemsOf(first), "exec") ?? first) : undefined;
  return macro?.kind === "function" ? { kind: "value", value: macro } : undefined;
}

/** `(isLinux ? it : it.skip)(…)` */
function ofChoice(call: TermOf<"call">, written: TermOf<"call">): Structure | undefined {
  if (call.callee.kind !== "operation" || call.callee.operator !== "?") return undefined;
  const [yes, no] = call.callee.operands.slice(1).map((side) => ofTest(chainOf(side), call, written));
  if (yes?.kind !== "test" || no?.kind !== "test") return yes ?? no;
  return yes.state === no.state ? yes : { ...yes, state: "conditional" };
}

/** `const test = base.extend(…)` is known by the name that it is given. */
function ofAlias(call: TermOf<"call">, written: TermOf<"call">): Structure | undefined {
  const chain = chainOf(written.callee);
  return chain.length < 3 && chain.every(({ args }) => !args) ? ofTest(chain, call, written) : undefined;
}

function ofTest(chain: Link[], call: TermOf<"call">, written: TermOf<"call">): Structure | undefined {
  const start = isStep(call.callee)
    ? chain.length - 1
    : chain.findLastIndex(({ name }) => TEST.test(name) || GROUP.test(name) || HOOK.test(name));
  const [head, ...marks] = chain.slice(start);
  if (start === -1 || !head || head.args || !marks.every(({ name }) => MODIFIER.test(name))) return undefined;
  const marked = (pattern: RegExp): Link | undefined => marks.find(({ name }) => pattern.test(name));
  const last = marks.at(-1);
  if (last && !last.args && /^(?:each|for|skipIf|runIf|if|extend|prop)$/.test(last.name)) {
    return { kind: "value", value: call };
  }

  const [first, ...rest] = call.args;
  const options = call.args.map(itemsOf).find((items) => items?.every(({ kind }) => kind === "pair"));
  const isUntitled = first?.kind === "function" && rest.every(({ kind }) => kind !== "function");
  const title = entry(options, "name") ?? (isUntitled || itemsOf(first) ? undefined : written.args[0]);
  const inline = call.args.findLast(({ kind }) => kind === "function") ?? entry(options, "fn");
  const isTitled = title && (stringOf(first) !== undefined || title.kind === "operation");
  const given = rest.find((arg) => arg.kind !== "literal" && !itemsOf(arg));
  const body = inline ?? (isTitled ? given : undefined) ?? null;
  // `pattern.test("text")` is no test, while `t.test("title", fn)` is.
  if (!inline && (start > 0 || !isTitled || HOOK.test(head.name))) return undefined;
  if (HOOK.test(head.name)) return { kind: "test", role: "hook", title: head.name, body, state: "runs" };

  const table = marked(/^(?:each|for)$/);
  const [rows] = table?.args ?? [];
  const target = table?.name === "for" && inline?.kind === "function" ? (inline.params[0] ?? null) : null;
  const [skipIf, runIf] = [marked(/^skipIf$/)?.args?.[0], marked(/^(?:runIf|if)$/)?.args?.[0]];
  const text = title ? titleOf(title, first) : ownNameOf(inline, written);
  const isSkipped = head.name.startsWith("x") || marked(/^(?:skip|ignore|todo|fixme)$/);
  const fails = marked(/^fail/) || entry(options, "fails") || entry(options, "expectFailure");
  const declared: Declared = {
    role: GROUP.test(head.name) ? "group" : "test",
    title: table ? text.replace(PLACEHOLDER, "*") : text,
    titleAt: title?.at,
    body,
    state: isSkipped ? "skipped" : fails ? "expected-failure" : "runs",
    isFocused: head.name.startsWith("f") || Boolean(marked(/^only$/) ?? entry(options, "only")),
    skipIf: [skipIf, runIf && not(runIf), ...["skip", "ignore", "todo"].map((key) => entry(options, key))].filter(
      (term) => !!term,
    ),
    tables: rows ? [{ target, rows }] : macroRow(call, inline),
  };
  return { kind: "test", ...declared };
}

/** Deno's `t.step(…)` is a test of its own. Playwright's `test.step(…)` is only a part of one. */
function isStep(callee: Term): boolean {
  return callee.kind === "member" && callee.name === "step" && isTestContext(callee.object);
}

/** A test without a title goes by the name of a function that is written in its place. */
function ownNameOf(body: Term | undefined, { args }: TermOf<"call">): string {
  const written = args.find(({ at }) => at === body?.at);
  return field(written?.at, "name")?.text ?? "*";
}

/** In AVA, the arguments after the function are given to it, after the test's context. */
function macroRow({ at, args }: TermOf<"call">, body: Term | undefined): Declared["tables"] {
  const given = body?.kind === "function" && body.params.length > 1 ? args.slice(args.indexOf(body) + 1) : [];
  if (given.length === 0 || !args.some((arg) => arg === body)) return [];
  return [{ target: null, rows: collection(at, [collection(at, [local(at, "t"), ...given])]) }];
}

function titleOf(written: Term, value?: Term): string {
  if (written.kind === "operation" && (written.operator === "template" || written.operator === "+")) {
    return written.operands
      .map((part) => titleOf(part))
      .join("")
      .replace(/\*+/g, "*");
  }
  const isClass = written.kind === "name" && value?.kind === "name" && !value.isLocal;
  return stringOf(written) ?? (isClass && /^[A-Z][a-z]/.test(written.name) ? written.name : "*");
}
