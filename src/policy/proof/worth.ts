import type { Assertion, TestCase } from "../../source/types.ts";

/**
 * What a test's text says of it.
 * - "restraint" asks that something does not happen, or that two results agree. A function that does nothing meets that.
 * - "truthy" only asks that a changed function gives something true, which is of worth if that is a boolean.
 * - "silent" has no assertion that is known, and may yet call one that is not.
 */
export type Worth = "restraint" | "sound" | "truthy" | "silent" | "worthless" | "copy";

/** These throw, or give nothing, unless a component shows what they are asked for. */
const LOOK_UP = /^(?:(?:get|find|query)(?:All)?By[A-Z]|querySelector)/;
const PREDICATE = /^_?(?:is|has|can|should|contains|match|valid)/i;
const DIRECT_CALL = /^(?:[\w$]+\.)*([\w$]+)\((?!.*\)\.).*\)$/s;
const NOTHING = /^(?:\[\]|""|0|false|null|nil|none|undefined)$/i;

/** What a test is weighed against. */
export interface Company {
  /** The tests that were there before it. */
  earlier: TestCase[];
  /** The names of the functions that the work changed. */
  functions: Set<string>;
  /** Those of them that some test expects an error from. To ask for no error from one tells good input from bad. */
  refusing: Set<string>;
}

export function worthOf(test: TestCase, company: Company): Worth {
  if (test.assertions.length === 0) return "silent";
  // Without inputs of its own, the same body may well test another set-up.
  const standsAlone = test.assertions.some(({ inputs }) => inputs.length > 0);
  if (standsAlone && company.earlier.some(({ code }) => code === test.code)) return "copy";
  const worths = test.assertions.map((assertion) => worthOfAssertion(assertion, company));
  return (["restraint", "sound", "truthy"] as const).find((worth) => worths.includes(worth)) ?? "worthless";
}

function worthOfAssertion(assertion: Assertion, { functions, refusing }: Company): Worth {
  const { strength, relation, subject, expected, calls } = assertion;
  const called = DIRECT_CALL.exec(subject)?.[1] ?? "";
  if (strength === "none" || called === "type") return "worthless";
  if (strength !== "presence") return asksForRestraint(assertion, called, functions) ? "restraint" : "sound";
  if (relation === "!throws" && calls.some((name) => refusing.has(name))) return "restraint";
  if (calls.some((name) => LOOK_UP.test(name))) return "sound";
  const isTruth = relation === "==" && expected.join() === "true";
  // A function is true, and so is a new object.
  if (!isTruth || functions.has(subject) || /^[A-Z]/.test(called)) return "worthless";
  return functions.has(called) && !PREDICATE.test(called) ? "truthy" : "sound";
}

function asksForRestraint({ relation, expected, calls }: Assertion, called: string, functions: Set<string>): boolean {
  const isChanged = (name: string): boolean => functions.has(name);
  if (calls.some(isChanged)) return relation === "==" && expected.some(isChanged);
  const isOnState = relation === "==" && called === "";
  return isOnState || relation.startsWith("!") || expected.some((value) => NOTHING.test(value));
}
