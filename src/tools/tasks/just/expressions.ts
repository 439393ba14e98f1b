import { posix } from "node:path";
import { ROOT } from "../../../shell/paths.ts";
import { stringsIn } from "../files/lines.ts";
import { UNKNOWN_WORD } from "../files/steps.ts";

const TERM = /\s*(?:("(?:\\.|[^"\\])*"|'[^']*')|([\w-]+)(?:\(([^()]*)\))?|([+/]))\s*/y;
const LAST_BRANCH = /^if\b.*\belse\s*\{([^{}]*)\}$/s;
const MOST_TERMS = 200;

export interface Scope {
  /** Each variable's expression. */
  variables: Map<string, string>;
  /** The justfile's. */
  folder: string;
}

/** A recipe's line with each `{{…}}` filled in, as far as reading can tell. */
export function interpolate(line: string, scope: Scope): string {
  return line.replace(/\{\{(?!\{)([^{}]*)\}\}/g, (_, expression: string) => evaluate(expression, scope));
}

export function evaluate(expression: string, scope: Scope, budget = { terms: MOST_TERMS }): string {
  const source = LAST_BRANCH.exec(expression.trim())?.[1] ?? expression.trim();
  let value = "";
  for (let at = 0; at < source.length; ) {
    TERM.lastIndex = at;
    const [term, string, name = "", args, operator] = TERM.exec(source) ?? [];
    if (term === undefined || budget.terms-- <= 0) return UNKNOWN_WORD;
    at += term.length;
    if (operator) value += operator === "/" ? "/" : "";
    else if (string) value += stringsIn(string).join("");
    else if (args === undefined) value += evaluate(scope.variables.get(name) ?? "`unknown`", scope, budget);
    else if (name.endsWith("directory") || name.endsWith("_dir")) value += posix.join(ROOT, scope.folder);
    else if (name === "just_executable") value += "just";
    else value += evaluate(resultOf(name, args), scope, budget);
  }
  return value;
}

/** The argument that a function gives back: the default of `env`, and whatever `quote` or `require` is given. */
function resultOf(name: string, args: string): string {
  if (["quote", "require", "which"].includes(name)) return args;
  return (name.startsWith("env") && /,(.+)/s.exec(args)?.[1]) || "`unknown`";
}
