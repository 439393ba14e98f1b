import type { Assertion, TestCase } from "../../source/types.ts";

/**
 * What a test's text says of it. "truthy" only asks that a changed function gives something true, which is of worth if
 * that is a boolean. "silent" has no assertion that is known, and may yet call one that is not.
 */
export type Worth = "sound" | "truthy" | "silent" | "worthless" | "copy";

/** These throw, or give nothing, unless a component shows what they are asked for. */
const LOOK_UP = /^(?:(?:get|find|query)(?:All)?By[A-Z]|querySelector)/;
const PREDICATE = /^_?(?:is|has|can|should|contains|match|valid)/i;
const DIRECT_CALL = /^(?:[\w$]+\.)*([\w$]+)\((?!.*\)\.).*\)$/s;
const SIZE = /^len\(.*\)$|\.(?:length|size|len\(\))$/s;

/** `others` are the tests that were there before it, and `functions` the names of those that the work changed. */
export function worthOf(test: TestCase, others: TestCase[], functions: Set<string>): Worth {
  if (test.assertions.length === 0) return "silent";
  // Without inputs of its own, the same body may well test another set-up.
  const standsAlone = test.assertions.some(({ inputs }) => inputs.length > 0);
  if (standsAlone && others.some(({ code }) => code === test.code)) return "copy";
  const worths = test.assertions.map((assertion) => worthOfAssertion(assertion, functions));
  return worths.includes("sound") ? "sound" : worths.includes("truthy") ? "truthy" : "worthless";
}

function worthOfAssertion({ strength, relation, subject, expected, calls }: Assertion, functions: Set<string>): Worth {
  if (strength === "none" || (relation === ">=" && expected.join() === "0" && SIZE.test(subject))) return "worthless";
  if (strength !== "presence" || calls.some((name) => LOOK_UP.test(name))) return "sound";
  if (relation !== "==" || expected.join() !== "true" || functions.has(subject)) return "worthless";
  const called = DIRECT_CALL.exec(subject)?.[1] ?? "";
  return functions.has(called) && !PREDICATE.test(called) ? "truthy" : "sound";
}
