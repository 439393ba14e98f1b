import { isComment, type Syntax } from "../core/syntax.ts";
import type { Term } from "../core/terms.ts";
import { type Outline, placeOf, stepsOf, termsIn } from "./spots.ts";
import type { LooseEnd } from "./types.ts";

const TODO = /\b(?:TODO|FIXME|XXX|HACK)\b/;
const NOT_WRITTEN = /not[ _]?(?:yet[ _])?implemented|unimplemented|\btodo\b/i;

/** What a function leaves undone, or hides. */
export function looseEndsIn({ spots }: Outline, nodes: Syntax[]): LooseEnd[] {
  const functions = spots.flatMap(({ term, within }) => (within?.term === term ? [within] : []));
  const todos = nodes
    .filter((node) => isComment(node) && TODO.test(node.text))
    .map(({ line, start }): LooseEnd => {
      const around = functions.findLast(({ term: { at } }) => at.start <= start && start < at.end);
      return { kind: "todo", line, owner: around?.name ?? null };
    });
  const others = spots.flatMap((spot): LooseEnd[] => {
    const { term } = spot;
    const isStub =
      (term.kind === "throw" || term.at.type === "macro_invocation") && NOT_WRITTEN.test(term.at.text.slice(0, 60));
    if (isStub) return [{ ...placeOf(spot), kind: "stub" }];
    const swallowing = term.kind === "try" ? term.handlers.filter((one) => one.catchesAll && isSilent(one.body)) : [];
    return swallowing.map(({ body }) => ({ ...placeOf(spot, body.at), kind: "catch-all" }));
  });
  return [...todos, ...others].filter(({ owner }) => owner !== null);
}

/** It neither throws nor tells anyone. */
function isSilent(handler: Term): boolean {
  return stepsOf(handler)
    .flatMap(termsIn)
    .every(({ kind }) => kind !== "throw" && kind !== "call");
}
