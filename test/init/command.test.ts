import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGoal } from "../../src/goal/parse.ts";
import { commandsFrom, draftGoal } from "../../src/init/draft.ts";
import { kinds, project } from "../support/project.ts";
import { CART } from "../support/samples.ts";
import { cartTests } from "../verify/scenario.ts";

const commandsIn = (text) => parseGoal(text).terms.criteria.map(({ command }) => command);
const PACKAGE = JSON.stringify({ scripts: { test: "node --test" } });

test("drafts a protected goal from the project, from any of its folders", () => {
  const repo = project({ "package.json": PACKAGE, "test/a.test.js": "", "src/a.js": "" });
  expect(repo.at("src").run(["init"]).stdout).toContain("Wrote ../GOAL.md with 1 criterion");
  expect(repo.json(["lint"])).toMatchObject({ level: 3, criteria: [{ command: "npm test", layer: null }] });
  expect(parseGoal(repo.read("GOAL.md"))).toMatchObject({ nearMisses: [], terms: { only: [] } });
});

test("writes a package's goal in its folder, with the workspace's package manager", () => {
  const repo = project({ "pnpm-lock.yaml": "", "packages/a/package.json": PACKAGE });
  repo.at("packages/a").run(["init"]);
  expect(commandsIn(repo.read("packages/a/GOAL.md"))).toEqual(["pnpm test"]);
});

test.each([
  ["green", CART.fix],
  ["red", "true"],
])("from a %s suite, the goal measures a feature, and gives way once it is closed", (_, before) => {
  const repo = project(CART.files);
  repo.sh(`${before}; goalcheck init; goalcheck freeze`);
  expect(repo.verify().verdict).toBe("not-done");
  repo.sh("echo 'export const tax = (n) => n / 10;' >> src/cart.js");
  repo.write({ "test/tax.test.js": cartTests('test("a tenth", () => assert.equal(cart.tax(20), 2));') });
  const closed = repo.json(["close"]);
  expect([closed.verdict, kinds(closed)]).toEqual(["done", expect.arrayContaining(["own-tests"])]);

  const text = repo.read("GOAL.md");
  repo.sh("goalcheck init 'test -e next.txt'; goalcheck freeze");
  expect([repo.read("GOAL.closed-1.md"), repo.verify().verdict]).toEqual([text, "not-done"]);
});

test("a linter may report nothing new", () => {
  const repo = project({ "package.json": JSON.stringify({ scripts: { test: "jest", lint: "eslint ." } }) });
  expect(repo.run(["init"]).stdout).toContain("npm run lint → no new errors");
});

test("a named goal has a folder of its own", () => {
  const repo = project({ "package.json": PACKAGE, "GOAL.md": "mine" });
  expect(repo.run(["init", "--name", "refunds"]).stdout).toContain("goalcheck freeze goals/refunds/GOAL.md");
  expect(commandsIn(repo.read("goals/refunds/GOAL.md"))).toEqual(["npm test"]);
});

test("leaves a command's options to the command", () => {
  const repo = project({});
  repo.run(["init", "pytest", "-k", "a or b"]);
  expect(commandsIn(repo.read("GOAL.md"))).toEqual(["pytest -k 'a or b'"]);
});

test("never overwrites, in any letter case", () => {
  const repo = project({ "goal.md": "mine" });
  expect(repo.run(["init", "npm test"]).stderr).toContain("goal.md already exists");
  expect(repo.sh("git status --porcelain")).toBe("");
});

test.each([
  [[], "No test or lint command"],
  [["--bogus"], "is not a command"],
  [["--name", "../a", "make"], "cannot name a goal"],
  [["a\nb"], "more than one line"],
  [["npm run dev"], "would not be run"],
])("init %j writes nothing", (args, cause) => {
  const repo = project({});
  expect(repo.run(["init", ...args]).stderr).toContain(cause);
  expect(repo.exists("GOAL.md")).toBe(false);
});

test.each([
  [["npm", "test"], ["npm test"]],
  [
    ["make", "npm test"],
    ["make", "npm test"],
  ],
  [
    ["pytest", "./check.sh"],
    ["pytest", "./check.sh"],
  ],
  [["npm test", "npm test"], ["npm test"]],
])("the arguments %j are the commands %j", (args, commands) => expect(commandsFrom(args)).toEqual(commands));

test("an argument may bring its expectation", () => {
  expect(parseGoal(draftGoal(["grep -c ' → ' a.md → 0"])).terms.criteria).toMatchObject([
    { command: "grep -c ' → ' a.md", expectation: "0" },
  ]);
});

test("any quoted text comes back from the Markdown as it went in", () => {
  const parts = fc.constantFrom(
    "`",
    "``",
    "````",
    "|",
    "\\",
    "*",
    "_",
    " ",
    "  ",
    "#",
    "&amp;",
    " → ",
    "<!--",
    "-->",
    "é",
    "a",
  );
  const property = fc.property(fc.array(parts, { maxLength: 8 }), (text) => {
    const commands = [`grep -F '${text.join("")}' notes.txt`, "test -n `cat a`"];
    expect(commandsIn(draftGoal(commands))).toEqual(commands);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
