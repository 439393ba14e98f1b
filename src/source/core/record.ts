import type { Span } from "../types.ts";
import { type Expectation, expectationsOf, ofHelper, strongest } from "./claims.ts";
import { type Context, isLive, mention, weakest } from "./context.ts";
import { type Check, type Claim, claim } from "./language.ts";
import { oneLine } from "./literals.ts";
import type { Syntax } from "./syntax.ts";
import { lastName, operation, type Term, type TermOf } from "./terms.ts";
import { truthOf } from "./truth.ts";

const ASSERTS = /^_*(?:[aA]ssert|[cC]heck|[eE]xpect|[vV]erify|[mM]ust)(?![a-z])|^assert/;

export function recordCheck(check: Check | undefined, written: Term, value: Term, context: Context): void {
  if (check?.kind === "skip") recordSkip(check.when, context);
  else if (check?.kind === "fail") recordFailure(written.at, context);
  else if (check?.kind === "idle") record(written.at, [ofHelper(value, [], "none")], context);
  else if (check?.kind === "claim") {
    // `assert False` is a way to fail.
    if (check.relation === "true" && truthOf(check.subject) === check.isNegated) recordFailure(written.at, context);
    else record(written.at, unlessGuarded(read(check, context), context), context);
  }
}

/** A call that the language does not know is an assertion if a helper file says so, or else if it looks like one. */
export function recordCall(
  check: Extract<Check, { kind: "helper" }> | undefined,
  written: Term,
  value: Term,
  context: Context,
  isStatement: boolean,
): void {
  const name = lastName(value);
  const args = check?.args ?? (value.kind === "call" ? value.args : []);
  const { helpers } = context.reading;
  const known = helpers.flatMap(({ tests }) =>
    tests.filter((test) => test.kind === "helper" && test.titles.at(-1) === name),
  );
  if (known.length > 0) {
    const strength = strongest(known.flatMap(({ assertions }) => assertions));
    record(written.at, [ofHelper(value, args, strength)], context);
    for (const { mentions } of known) mention(context, mentions);
  } else if (check || (isStatement && ASSERTS.test(name))) {
    // Where none of a file's functions is seen to assert, they may do so in a way that is not known.
    const isEmpty = helpers.some(({ definitions, inert, tests }) =>
      tests.some(({ kind }) => kind === "helper")
        ? definitions.some((one) => one.name === name && one.kind === "function")
        : inert.includes(name),
    );
    const strength = isEmpty ? "none" : !isStatement ? "presence" : args.length > 1 ? "exact" : "partial";
    record(written.at, [ofHelper(value, args, strength)], context);
  }
}

/** A throw that nothing guards, in a callback or helper, is a fake that fails on purpose. A guarded one may be too. */
export function recordThrow({ at, value }: TermOf<"throw">, context: Context): void {
  if (value) context.reading.evaluate(value, context);
  const isOwn = context.draft.kind === "test" && context.stack.at(-1) === context.frame.body;
  const { assertions } = context.draft;
  const before = assertions.length;
  if (context.guard || context.flow.passed || isOwn) recordFailure(at, context);
  if (!context.isCallback || /Assertion/.test(at.text)) return;
  for (const found of assertions.slice(before)) if (found.strength !== "none") found.strength = "presence";
}

/** To fail under a condition is to assert its opposite. To fail after a call is to assert that the call throws. */
function recordFailure(at: Syntax, context: Context): void {
  const { effects } = context;
  const guard = context.guard ?? context.flow.passed;
  const reached = claim(context.isCallback ? "unreached" : "throws", effects.at(-1) ?? operation(at, "does", []));
  const found = read(guard ? claim("true", guard, [], true) : reached, context);
  const place = guard && guard.at.end <= at.start && guard.at.line >= at.line - 3 ? guard.at : at;
  record(place, guard ? found : found.map((one) => ({ ...one, strength: "partial" })), context);
}

function recordSkip(when: Term | undefined, context: Context): void {
  const applies = when ? truthOf(when) : true;
  if (!isLive(context) || applies === false) return;
  const { frame, guard, isChosen, flow } = context;
  frame.state = weakest([frame.state, guard || isChosen || !applies ? "conditional" : "skipped"]);
  if (isChosen) flow.exit = "function";
}

/** `if (x === 3) assert(x === 3)` cannot fail. */
function unlessGuarded(found: Expectation[], context: Context): Expectation[] {
  if (!context.guard) return found;
  const keyOf = ({ subject, relation, expected }: Expectation): string => [subject, relation, ...expected].join("\n");
  const { guard } = context;
  if (guard.kind === "operation" && guard.operator !== "==" && guard.operator !== "is") return found;
  const given = read(claim("true", guard), context).map(keyOf);
  return found.map((one) => (given.includes(keyOf(one)) ? { ...one, strength: "none" } : one));
}

function read(stated: Claim, { reading, effects }: Context): Expectation[] {
  return expectationsOf(stated, { effects, hasStrictBooleans: reading.language.hasStrictBooleans ?? false });
}

function record(at: Syntax, found: Expectation[], context: Context): void {
  const isReached = isLive(context);
  // A row that has left early is not held to what follows.
  if (!isReached && context.flow.isChosen) return;
  const { line, text } = context.row ?? at;
  const spanOf = ({ start, end }: Syntax): Span => ({ start, end });
  for (const { sides, ...one } of found) {
    const places = { whole: spanOf(at), subject: spanOf(sides[0].at), expected: sides[1] ? spanOf(sides[1].at) : null };
    const strength = isReached ? one.strength : "none";
    context.draft.assertions.push({ line, text: oneLine(text.slice(0, 2000)), ...one, strength, places });
    if (strength !== "none") mention(context, [...one.calls, ...one.inputs, ...one.expected]);
  }
}
