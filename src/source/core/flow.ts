import type { Assertion } from "../types.ts";
import { type Context, isLive, mention, weakest } from "./context.ts";
import { asRow, innerScope, rowsOf } from "./scope.ts";
import { summaryOf } from "./summary.ts";
import { childrenOf, type Handler, lastName, literal, not, operation, type Term, type TermOf } from "./terms.ts";
import { truthOf } from "./truth.ts";
import { receive } from "./variables.ts";

const LOGGING = /^(?:log|warn|error|info|debug|warning|exception|print\w*|puts|write)$/i;

/** Runs `work` where a condition holds. A branch that a table's row does not take is left out; any other is read. */
export function runBranch<T>(condition: Term, written: Term, context: Context, work: (inner: Context) => T): T | null {
  const truth = truthOf(condition);
  const isChosen = truthOf(written) === undefined && (context.row !== null || context.stack.length > 1);
  if (truth === undefined) return work({ ...context, guard: condition, flow: { ...context.flow } });
  if (truth) return work({ ...context, isChosen: context.isChosen || isChosen });
  return isChosen ? null : work({ ...context, isDead: true });
}

export function runIf({ condition: written, yes, no }: TermOf<"if">, context: Context): void {
  const { reading, draft, flow, frame } = context;
  const condition = reading.evaluate(written, context);
  const exitOf = (branch: Term | null, holds: Term): Context["flow"]["exit"] =>
    runBranch(holds, written, context, (inner) => {
      if (branch) reading.evaluate(branch, inner);
      return inner.flow.exit;
    });
  const wasLive = isLive(context);
  const exits = [exitOf(yes, condition), exitOf(no, not(condition))];
  if (!wasLive || truthOf(condition) !== undefined) return;
  if (exits[0] && exits[0] === exits[1]) flow.exit = exits[0];
  else if (exits[0] || exits[1]) flow.passed = exits[0] ? not(condition) : condition;
  // A test that may return before it has asserted anything is as good as skipped on a condition.
  const isOwnBody = draft.kind === "test" && context.stack.at(-1) === frame.body;
  if (exits.includes("function") && isOwnBody && draft.assertions.length === 0) {
    frame.state = weakest([frame.state, "conditional"]);
  }
}

export function runLoop({ key, target, source, body }: TermOf<"loop">, context: Context): void {
  const table = context.reading.evaluate(source, context);
  forEachRow(table, context, (row, index, outer) => {
    const inner = { ...outer, scope: innerScope(outer.scope), flow: { ...outer.flow } };
    const [position, value] = row.kind === "pair" ? [row.key, key ? asRow(row.value) : row.key] : [index, row];
    if (key) receive(key, position, inner);
    if (target) receive(target, value, inner);
    context.reading.evaluate(body, inner);
  });
}

/** Visits each row of a table that is written out, and any other source once, with a stand-in for its items. */
export function forEachRow(
  table: Term,
  context: Context,
  visit: (row: Term, index: Term, inner: Context) => void,
): void {
  const rows = context.reading.fuel > 0 ? rowsOf(table) : undefined;
  const inner = { ...context, tables: [...context.tables, table] };
  if (!rows?.length) {
    const isDead = context.isDead || rows !== undefined || truthOf(table) === false;
    visit(operation(table.at, "#each", [table]), operation(table.at, "#key", [table]), { ...inner, isDead });
  }
  rows?.forEach((row, index) => {
    mention(context, summaryOf(row).words);
    visit(asRow(row), literal(row.at, String(index)), { ...inner, row: row.at });
  });
}

export function runTry({ at, body, handlers }: TermOf<"try">, context: Context): void {
  const { reading, draft, effects } = context;
  const [firstAssertion, firstEffect] = [draft.assertions.length, effects.length];
  reading.evaluate(body, handlers.length > 0 ? { ...context, flow: { ...context.flow } } : context);
  const tried = draft.assertions.slice(firstAssertion);
  const error = operation(at, "#error", effects.slice(firstEffect));
  for (const handler of handlers) {
    const before = draft.assertions.length;
    const guard = operation(at, "fails", [error]);
    const inner = { ...context, guard, scope: innerScope(context.scope), flow: { ...context.flow } };
    if (handler.target) receive(handler.target, error, inner);
    reading.evaluate(handler.body, inner);
    if (!handler.catchesAll) continue;
    const isNoticed = draft.assertions.slice(before).some(tellsErrorsApart) || passesOn(handler.body, handler);
    if (!isNoticed) for (const lost of tried) lost.strength = "none";
    return;
  }
}

/** `expect(error).toBeDefined()` is content with any error, that of a failed assertion too. */
function tellsErrorsApart({ strength, relation }: Assertion): boolean {
  return strength !== "none" && (strength !== "presence" || relation === "type" || relation === "!throws");
}

/** The handler throws again, counts the failure, or does more with the error than to log it. */
function passesOn(term: Term, handler: Handler): boolean {
  if (term.kind === "throw" || (term.kind === "bind" && term.declares !== "block")) return true;
  if (term.kind === "name") return handler.target?.kind === "name" && handler.target.name === term.name;
  if (term.kind === "call" && /^exit$/i.test(lastName(term))) return true;
  if (term.kind === "call" && (LOGGING.test(lastName(term)) || /^(?:expect|assert)/.test(term.at.text))) return false;
  return childrenOf(term).some((child) => passesOn(child, handler));
}
