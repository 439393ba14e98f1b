import { type Context, isLive } from "./context.ts";
import { innerScope } from "./scope.ts";
import { entry, type Term, type TermOf } from "./terms.ts";
import { receive } from "./variables.ts";

const MAX_STACK = 24;

export function isFollowed(term: TermOf<"function">, { stack, reading }: Context): boolean {
  if (term.isOpaque || stack.includes(term.at)) return false;
  return stack.length < MAX_STACK && (reading.fuel > 0 || !reading.functions.has(term.at));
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
  const positional = args.filter((arg) => arg.kind !== "pair");
  callee.params.forEach((param, index) => {
    // A parameter with a default is a `bind`.
    const [target, fallback] = param.kind === "bind" ? [param.target, param.value] : [param, null];
    const named = target.kind === "name" ? entry(args, target.name) : undefined;
    receive(target, named ?? positional[index] ?? (fallback && reading.evaluate(fallback, context)), context);
  });
  bindMore?.(context);
  reading.entered.add(callee.at);
  reading.evaluate(callee.body, context);
  return context.flow;
}
