import { evaluateCall, release } from "./calls.ts";
import { assignedIn, type Context, isLive, mention } from "./context.ts";
import { declareTest } from "./declare.ts";
import { runBranch, runIf, runLoop, runTry } from "./flow.ts";
import { recordCheck, recordThrow } from "./record.ts";
import { innerScope, lookUp, project } from "./scope.ts";
import { summaryOf, wordOf } from "./summary.ts";
import { block, childrenOf, literal, not, operation, stringOf, type Term, type TermOf } from "./terms.ts";
import { truthOf } from "./truth.ts";
import { assign } from "./variables.ts";

/** Runs a term on paper: notes its tests and assertions, and returns it with variables replaced by what they hold. */
export function evaluate(term: Term, context: Context): Term {
  context.reading.fuel--;
  const word = wordOf(term);
  if (word !== undefined && isLive(context)) context.draft.mentions.add(word);
  switch (term.kind) {
    case "literal":
    case "held":
      return term;
    case "name": {
      const variable = lookUp(context.scope, term.name);
      return variable ? recalled(assignedIn(context.frame, variable) ?? variable.value, context) : term;
    }
    case "member":
      return evaluateMember(term, context);
    case "call":
      return evaluateCall(term, context, false);
    case "collection":
      return { ...term, items: term.items.map((item) => evaluate(item, context)) };
    case "pair": {
      if (term.key.kind === "name") mention(context, [term.key.name]);
      const key = term.key.kind === "name" ? term.key : evaluate(term.key, context);
      return { ...term, key, value: evaluate(term.value, context) };
    }
    case "operation":
      return evaluateOperation(term, context);
    case "function": {
      const closure = { ...term };
      context.reading.closures.set(closure, context.scope);
      return closure;
    }
    case "bind": {
      const value = term.value && evaluate(term.value, context);
      if (value && term.value && isEffect(term.value, value)) context.effects.push(value);
      if (isLive(context) || term.declares) assign(term.target, value, term.declares, context);
      if (value && term.target.kind !== "name" && term.target.kind !== "collection") release(value, value, context);
      return value ?? term.target;
    }
    default:
      run(term, context);
      return block(term.at, []);
  }
}

function run(term: Term, context: Context): void {
  if (term.kind === "block") runBlock(term, context);
  else if (term.kind === "if") runIf(term, context);
  else if (term.kind === "loop") runLoop(term, context);
  else if (term.kind === "try") runTry(term, context);
  else if (term.kind === "throw") recordThrow(term, context);
  else if (term.kind === "test") {
    const body = term.body && evaluate(term.body, context);
    const tables = (term.tables ?? []).map(({ target, rows }) => ({ target, rows: evaluate(rows, context) }));
    const skipIf = (term.skipIf ?? []).map((condition) => evaluate(condition, context));
    declareTest(term.at, { ...term, body, tables, skipIf }, context);
  } else if (term.kind === "exit") {
    const value = term.value && runStep(term.value, context);
    if (!isLive(context)) return;
    if (value) context.flow.returned.push(value);
    Object.assign(context.flow, { exit: term.from, isChosen: context.isChosen });
  }
}

function runBlock({ steps, isBreakable }: TermOf<"block">, outer: Context): void {
  const context = { ...outer, scope: innerScope(outer.scope) };
  const isDeclared = (step: Term): boolean => step.kind === "function" && step.name !== null;
  // A function may be called above its declaration. A later one of the same name takes over where it stands.
  for (const step of steps.filter(isDeclared).reverse()) runStep(step, context);
  for (const step of steps) runStep(step, context);
  if (isBreakable && context.flow.exit === "loop") context.flow.exit = null;
}

/** A statement, whose value nothing uses. */
function runStep(step: Term, context: Context): Term {
  if (step.kind === "call") return evaluateCall(step, context, true);
  const value = evaluate(step, context);
  const check = step.kind === "member" ? context.reading.language.check(value) : undefined;
  if (check) recordCheck(check, step, value, context);
  else if (isEffect(step, value)) context.effects.push(value);
  if (value.kind === "function" && step.kind === "function" && value.name) {
    assign({ kind: "name", at: step.at, name: value.name }, value, "function", context);
  }
  return value;
}

/** Working it out could throw, or could give another result later. */
function isEffect(written: Term, value: Term): boolean {
  if (written.kind !== "operation") return written.kind === "call" || written.kind === "member";
  return !summaryOf(value).isConstant && childrenOf(value).every(({ kind }) => kind !== "block");
}

function recalled(value: Term, context: Context): Term {
  const { words } = summaryOf(value);
  context.reading.fuel -= words.length >> 3;
  if (!(value.kind === "held" && value.isRow)) mention(context, words);
  return value;
}

function evaluateMember(term: TermOf<"member">, context: Context): Term {
  const object = evaluate(term.object, context);
  if (object.kind === "name" && object.name === "self") {
    const known = assignedIn(context.frame, term.name) ?? context.reading.methods.get(term.name);
    if (known) return recalled(known, context);
  }
  return project(object, term.name) ?? { ...term, object };
}

function evaluateOperation(term: TermOf<"operation">, context: Context): Term {
  const { operator, at } = term;
  const [head, ...tail] = term.operands;
  if (!head) return term;
  // The parts of an unknown statement may or may not run, so a return in one ends nothing.
  const part = (operand: Term, inner = context): Term => evaluate(operand, { ...inner, flow: { ...inner.flow } });
  const first = part(head);
  const rest = tail.map((operand, index) => {
    if (operator !== "&&" && operator !== "||" && operator !== "?") return part(operand);
    const condition = operator === "||" || index === 1 ? not(first) : first;
    return runBranch(condition, head, context, (inner) => part(operand, inner)) ?? operand;
  });
  const [second, third] = rest;
  if (operator === "?" && second && third && truthOf(first) !== undefined) return truthOf(first) ? second : third;
  if (operator === "[]" && second?.kind === "literal" && rest.length === 1) {
    const item = project(first, stringOf(second) ?? second.value);
    if (item) return item;
  }
  const texts = operator === "+" || operator === "template" ? [first, ...rest].map(plainText) : [undefined];
  if (!texts.includes(undefined)) return literal(at, JSON.stringify(texts.join("")));
  return operation(at, operator, [first, ...rest]);
}

/** Short strings only, since a string that is added to itself again and again would fill the memory. */
function plainText(term: Term): string | undefined {
  return term.kind === "literal" && term.value.length < 10_000 ? stringOf(term) : undefined;
}
