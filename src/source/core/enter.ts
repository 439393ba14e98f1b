import { type Context, isLive, newDraft } from "./context.ts";
import { innerScope } from "./scope.ts";
import { collection, entry, itemsOf, operation, spreadOf, type Term, type TermOf } from "./terms.ts";
import { receive } from "./variables.ts";

const MAX_STACK = 24;

export function isFollowed(term: TermOf<"function">, { stack, reading }: Context): boolean {
  if (term.isOpaque || stack.includes(term.at)) return false;
  // With no fuel left a callback may still hold the test's assertions, but reading it again and again would never end.
  const isUnread = !reading.functions.has(term.at) && !reading.entered.has(term.at);
  return stack.length < MAX_STACK && (reading.fuel > 0 || isUnread);
}

/** Runs a function's body. `bindMore` may give values to its parameters by name, as a table of cases does. */
export function enter(
  callee: TermOf<"function">,
  args: Term[],
  outer: Context,
  bindMore?: (context: Context) => void,
): Context["flow"] {
  const { reading } = outer;
  const context: Context = {
    ...outer,
    scope: innerScope(reading.closures.get(callee) ?? outer.scope, callee.body),
    stack: [...outer.stack, callee.at],
    flow: { exit: null, returned: [] },
    isDead: !isLive(outer),
  };
  const listed = args.flatMap((arg) => itemsOf(spreadOf(arg)) ?? [arg]);
  const positional = listed.filter((arg) => arg.kind !== "pair");
  // From a spread of unknown length onwards, nobody can tell which parameter gets what.
  const unknown = positional.find(spreadOf);
  const known = unknown ? positional.slice(0, positional.indexOf(unknown)) : positional;
  callee.params.forEach((param, index) => {
    const rest = spreadOf(param);
    // A parameter with a default is a `bind`.
    const [target, fallback] = param.kind === "bind" ? [param.target, param.value] : [rest ?? param, null];
    const others = rest && args.length > 0 ? collection(param.at, listed.slice(index)) : undefined;
    const given = others ?? (target.kind === "name" ? entry(listed, target.name) : undefined) ?? known[index];
    const guessed = unknown ? operation(param.at, `#${index}`, [unknown]) : null;
    receive(target, given ?? guessed ?? (fallback && reading.evaluate(fallback, context)), context);
  });
  bindMore?.(context);
  reading.entered.add(callee.at);
  reading.evaluate(callee.body, context);
  return context.flow;
}

/** The function that a fixture hands to a test, if that is what it does. What it asserts on the way is not the test's. */
export function functionFrom(fixture: TermOf<"function">, context: Context): TermOf<"function"> | undefined {
  if (!fixture.isFixture || !isFollowed(fixture, context)) return undefined;
  const aside = { ...context, draft: newDraft("helper", fixture.at, []), effects: [] };
  const [result, ...others] = enter(fixture, [], aside).returned;
  return result?.kind === "function" && others.length === 0 ? result : undefined;
}
