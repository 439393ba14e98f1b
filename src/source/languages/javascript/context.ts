/** The ways in which a running test speaks of itself. */

import { type Link, stringOf, type Term } from "../../core/terms.ts";

/** The test's own parameter, such as `t`, or mocha's `this`. */
export function isTestContext(term: Term): boolean {
  if (term.kind === "operation")
    return term.operator === "#0" && /^\W*(?:async\W+)?(?:function\W+)?t\b/.test(term.at.text);
  return (
    term.kind === "name" &&
    (term.isLocal === true ? /^(?:t{1,2}\d?|st|ctx|context|self|test)$/.test(term.name) : term.name === "t")
  );
}

/** Playwright's `test.skip()` and `test.fail(condition, "why")` mark the test or group around them. */
export function isAnnotation(chain: Link[], [first, ...rest]: Term[]): boolean {
  const [owner = "", mark = ""] = chain.slice(-2).map(({ name }) => name);
  const declares = stringOf(first) !== undefined || (first?.kind === "function" && rest.length === 0);
  const isCondition =
    !declares &&
    !(first?.kind === "operation" && first.operator === "template") &&
    rest.every((arg) => stringOf(arg) !== undefined);
  return /^(?:test|testInfo|info)$/.test(owner) && /^(?:skip|fixme|fail)$/.test(mark) && isCondition;
}
