import type { Context } from "./context.ts";
import { destructure, functionScope, kept, lookUp, usageOf } from "./scope.ts";
import { summaryOf } from "./summary.ts";
import { local, type Term, type TermOf } from "./terms.ts";

const UNKNOWN_USE = { uses: Number.POSITIVE_INFINITY, writes: Number.POSITIVE_INFINITY };

/** Gives each name in a pattern its part of a value. With no value, the names stand for themselves. */
export function assign(
  pattern: Term,
  value: Term | null,
  declares: TermOf<"bind">["declares"],
  context: Context,
): void {
  for (const [target, part] of destructure(pattern, value ?? local(pattern.at, "?"))) {
    if (target.kind === "name")
      setVariable(target.name, value ? part : local(target.at, target.name), declares, context);
    else if (target.kind === "member" && target.object.kind === "name" && target.object.name === "self") {
      context.frame.assigned.set(target.name, kept(target.name, part, UNKNOWN_USE, false));
    } else {
      context.effects.push(context.reading.evaluate(target, context));
    }
  }
}

/** Binds a parameter or the variable of a loop, which counts as one more write than the code shows. */
export function receive(pattern: Term, value: Term | null, context: Context): void {
  for (const [target, part] of destructure(pattern, value ?? local(pattern.at, "?"))) {
    if (target.kind !== "name") continue;
    const { uses, writes } = usageOf(context.scope.body, target.name);
    const usage = { uses: uses + 2, writes: writes + 1 };
    const held = value ? kept(target.name, part, usage, false) : local(target.at, target.name);
    context.scope.variables.set(target.name, { value: held });
  }
}

function setVariable(name: string, value: Term, declares: TermOf<"bind">["declares"], context: Context): void {
  const { reading, frame, scope } = context;
  // Summing up now keeps the recursion shallow when thousands of variables are built from each other.
  summaryOf(value);
  if (value.kind === "function") {
    if (!reading.functions.has(value.at)) reading.functions.set(value.at, { name, term: value, context });
    if (value.isMethod) {
      reading.methods.set(name, value);
      frame.assigned.set(name, value);
      return;
    }
  }
  const outer = declares ? undefined : lookUp(scope, name);
  // What a branch assigns may also have been set another way, as by an import that it stands in for.
  const isCertain = declares === "block" || (declares === "function" && !context.guard);
  const usage = isCertain ? usageOf(scope.body, name) : UNKNOWN_USE;
  // A list that a whole file shares can be filled out of sight.
  const isShared = context.draft.kind === "script" && value.kind === "collection" && value.items.length === 0;
  const held = kept(name, value, isShared ? UNKNOWN_USE : usage, false);
  if (outer) frame.assigned.set(outer, held);
  else (declares === "block" ? scope : functionScope(scope)).variables.set(name, { value: held });
}
