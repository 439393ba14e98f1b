import { expect } from "vitest";
import { project } from "../support/project.ts";

export const MATH = "exports.add = (a, b) => a + b;\n";
export const BROKEN = "exports.add = (a, b) => a - b;\n";
export const MORE = `${MATH}exports.negate = (a) => -a;\n`;
export const TESTS = `const { test } = require("node:test"), assert = require("node:assert"), math = require("../math.js");
require("node:fs").appendFileSync(process.env.XDG_STATE_HOME + ".runs", ".");
test("adds", () => assert.equal(math.add(1, 2), 3));
test("adds zero", () => assert.equal(math.add(4, 0), 4));
`;
export const SKIPPED = TESTS.replace('test("adds",', 'test.skip("adds",');
export const OLD_FAILURE = `${TESTS}test("doubles", () => assert.equal(math.add(2, 2), 5));\n`;
export const TEST_FILE = "test/math.test.js";
export const manifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest }, null, 2);

/** A small project on main, with no goal. */
export const mathProject = (files = {}) =>
  project({ "package.json": manifest({ test: "node --test" }), "math.js": MATH, [TEST_FILE]: TESTS, ...files });

/** How often the tests have run, here or in a copy. */
export const runs = (repo) => (repo.exists("../state.runs") ? repo.read("../state.runs").length : 0);

/** Nothing may send the reader to a command or a file that only a goal has. */
export function expectNoTalkOfGoals(text: string) {
  expect(text).not.toMatch(/\b(?:freeze|frozen|goals?|lock|amend|approve|criteri\w+|verify|close)\b/i);
}

export function guard(repo, ...args) {
  const verdict = repo.json(["guard", ...args]);
  const sentences = [
    verdict.summary,
    ...verdict.findings.flatMap(({ message, fix }) => [message, fix]),
    ...verdict.rulings.map(({ why }) => why),
    ...verdict.criteria.flatMap(({ clauses }) => clauses.flatMap(({ expected, observed }) => [expected, observed])),
  ];
  expectNoTalkOfGoals(sentences.join("\n"));
  return verdict;
}
