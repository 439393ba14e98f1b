import { type Context, isLive } from "./context.ts";
import { declareTest } from "./declare.ts";
import { enter, isFollowed } from "./enter.ts";
import { forEachRow } from "./flow.ts";
import { recordCall, recordCheck } from "./record.ts";
import { summaryOf } from "./summary.ts";
import { call, lastName, local, operation, type Term, type TermOf } from "./terms.ts";

/** Calls whose function carries the test on, and is no fake. */
const CONTINUES = /^(?:then|catch|finally|expect|end|waitFor|act)$/;

export function evaluateCall(written: TermOf<"call">, context: Context, isStatement: boolean): Term {
  const { evaluate, language, methods } = context.reading;
  const callee = evaluate(written.callee, context);
  const given = { ...written, callee, args: written.args.map((arg) => evaluate(arg, context)) };
  if (callee.kind === "function") return callKnown(given, callee, written, context, isStatement);

  const structure = language.structure?.(given, written);
  if (structure?.kind === "value") return structure.value;
  if (structure?.kind === "test") {
    declareTest(written.at, structure, context);
    return call(written.at, callee, []);
  }
  if (structure?.kind === "each" && structure.body.kind === "function" && isFollowed(structure.body, context)) {
    const { source } = structure;
    const body = structure.body;
    const results: Term[] = [];
    forEachRow(source, context, (row, index, inner) => results.push(...enter(body, [row, index], inner).returned));
    return call(written.at, callee, results);
  }

  const origin = { ...given, args: given.args.filter((arg) => arg.kind !== "function") };
  if (callee.kind === "member" && callee.object.kind !== "call") release(callee.object, origin, context);
  const value = { ...given, args: given.args.map((arg) => release(arg, origin, context)) };
  const check = language.check(value);
  const method = callee.kind === "member" && check?.kind !== "claim" ? methods.get(callee.name) : undefined;
  const before = context.draft.assertions.length;
  if (method?.kind === "function" && isFollowed(method, context)) enter(method, given.args, context);
  if (context.draft.assertions.length > before) return value;
  if (check && check.kind !== "helper") {
    if (isStatement || check.kind !== "idle") recordCheck(check, written, value, context);
  } else {
    recordCall(check, written, value, context, isStatement);
    if (isStatement) context.effects.push(value);
  }
  return value;
}

/** A call to a function of this file. Its assertions become the caller's, and a plain result stands for the call. */
function callKnown(
  given: TermOf<"call">,
  callee: TermOf<"function">,
  written: TermOf<"call">,
  context: Context,
  isStatement: boolean,
): Term {
  const byName = call(written.at, lastName(written) ? written.callee : operation(written.at, "does", []), given.args);
  if (isStatement) context.effects.push(byName);
  if (!isFollowed(callee, context)) {
    for (const arg of given.args) release(arg, byName, context);
    if (!context.stack.includes(callee.at)) recordCall(undefined, written, byName, context, isStatement);
    return byName;
  }
  const [result, ...others] = enter(callee, given.args, context).returned;
  return result && others.length === 0 && !summaryOf(result).isConstant && result.kind !== "held" ? result : byName;
}

/** Runs the functions in a value that is handed to unknown code, and returns the value with what each of them does. */
export function release(value: Term, origin: Term, context: Context, depth = 0): Term {
  if (depth > 6 || !summaryOf(value).hasFunction) return value;
  // The methods of a class may hand on the class itself, and so all of its methods again.
  const isClass = value.kind === "operation" && value.operator === "class";
  if (isClass && context.stack.includes(value.at)) return value;
  context.reading.fuel--;
  const around = isClass ? { ...context, stack: [...context.stack, value.at] } : context;
  const inner = (term: Term): Term => release(term, origin, around, depth + 1);
  if (value.kind === "held") return { ...value, value: inner(value.value) };
  if (value.kind === "pair") return { ...value, value: inner(value.value) };
  if (value.kind === "collection") return { ...value, items: value.items.map(inner) };
  if (value.kind === "operation") return { ...value, operands: value.operands.map(inner) };
  if (value.kind !== "function" || !isFollowed(value, context)) return value;
  const args = value.params.map((_, index) => operation(value.at, `#${index}`, [origin]));
  const before = context.effects.length;
  const isCallback = !CONTINUES.test(lastName(origin));
  const asserted = context.draft.assertions.length;
  const { returned } = enter(value, args, { ...context, isCallback, guard: null, isDead: !isLive(context) });
  const done = new Set([...context.effects.splice(before), ...returned.map(inner)]);
  if (done.size === 0 && context.draft.assertions.length > asserted) done.add(local(value.at, "assertions"));
  return operation(value.at, "does", [...done]);
}
