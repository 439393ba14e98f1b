import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../support/project.ts";
import { has } from "../../support/toolchain.ts";
import { namedProject } from "./support.ts";

const RUNNERS = [
  {
    runner: "node",
    command: "node --test",
    header: 'const { describe, it } = require("node:test");',
    reporter: "--test-reporter=dot",
    exit: "process.exit(0)",
  },
  { runner: "jest", command: "jest", header: "", reporter: "--json --outputFile=own.json", exit: "process.exit(0)" },
  { runner: "mocha", command: "mocha", header: "", reporter: "-R tap", exit: "process.exit(0)" },
  {
    runner: "vitest",
    command: "vitest run --globals",
    header: "",
    reporter: "--reporter=json --outputFile=own.json",
    exit: "process.reallyExit(0)",
  },
];
const ONE_PASSED = ["passed test/a.test.js: one"];

function nodeProject(runner, files) {
  const PATH = `${join(ROOT, "node_modules/.bin")}:${process.env.PATH}`;
  return namedProject([runner], { "package.json": "{}", ...files }, { PATH });
}

for (const { runner, command, header, reporter, exit } of RUNNERS) {
  const withTests = (code, files = {}) => nodeProject(runner, { "test/a.test.js": `${header}\n${code}`, ...files });

  describe.runIf(runner === "vitest" || has(runner))(runner, () => {
    test("names every outcome, and numbers duplicates", () => {
      const run = withTests(`describe("group", () => {
        it("same", () => {});
        it("same", () => { throw new Error("no"); });
        describe("inner", () => { it.skip("later", () => {}); });
      });
      it("top", () => {});`).run(command);
      expect(run.tests).toEqual([
        "skipped test/a.test.js: group > inner > later",
        "passed test/a.test.js: group > same",
        "failed test/a.test.js: group > same #2",
        "passed test/a.test.js: top",
      ]);
      expect(run.isComplete).toBe(true);
    });

    test("keeps the command's own reporter", () => {
      const run = withTests('it("one", () => {});').runUnaltered(`${command} ${reporter} && ls`);
      expect([run.status, run.tests, run.isComplete]).toEqual([0, ONE_PASSED, true]);
    });

    test("goes through a script that replaces NODE_OPTIONS, and tests see no hook", () => {
      const run = withTests(
        `it("one", () => {
          const { NODE_OPTIONS, GOALCHECK_NAMES, PATH } = process.env;
          if (NODE_OPTIONS !== "--no-warnings" || GOALCHECK_NAMES || PATH.includes("/names/shims")) throw new Error("hooked");
        });`,
        { "package.json": JSON.stringify({ scripts: { test: `NODE_OPTIONS=--no-warnings ${command}` } }) },
      ).run("npm test", { route: { steps: [{ kind: "package-script", file: "package.json", name: "test" }] } });
      expect([run.status, run.tests, run.isComplete]).toEqual([0, ONE_PASSED, true]);
    });

    test("a file that cannot load is unloaded", () => {
      const run = withTests('require("./absent.js");\nit("one", () => {});').run(command);
      expect(run.report).toEqual({ tests: [], unloaded: ["test/a.test.js"], isComplete: true });
    });

    test.each([
      ["in a test", `it("one", () => { ${exit}; });`],
      ["while loading", `${exit};\nit("one", () => {});`],
    ])("an exit %s is incomplete", (_, code) => {
      expect(withTests(code).run(command).report).toEqual({ tests: [], unloaded: [], isComplete: false });
    });
  });
}

describe("node --test", () => {
  const HEADER = 'const { test } = require("node:test");\n';

  test("helpers and nested runs are not tests, and a failing todo is skipped", () => {
    const run = nodeProject("node", {
      "test/helper.js": "",
      "inner.js": `${HEADER}test("inner", () => {});`,
      "test/a.test.js": `${HEADER}test("one", async (t) => {
        const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
        await t.test("nested", () => { require("node:child_process").execSync("node --test inner.js", { env }); });
      });
      test("todo", { todo: true }, () => { throw new Error("no"); });`,
    }).run("node --test");
    expect(run.tests).toEqual([...ONE_PASSED, "passed test/a.test.js: one > nested", "skipped test/a.test.js: todo"]);
    expect(run.isComplete).toBe(true);
  });

  test("a file may exit in its own after() hook", () => {
    const code = `${HEADER}test.after(() => process.exit(0));
      setInterval(() => {}, 1000);
      test("one", () => {});`;
    const run = nodeProject("node", { "test/a.test.js": code }).run("node --test");
    expect([run.tests, run.isComplete]).toEqual([ONE_PASSED, true]);
  });

  test("plain scripts give no report", () => {
    expect(nodeProject("node", { "test/a.js": "process.exit(0);" }).run("node --test").report).toBeNull();
  });

  test.each([
    "node test/a.test.js",
    "node run.js",
    "node --test --test-force-exit",
    "node --test --experimental-test-coverage",
  ])("`%s` gives names", (command) => {
    const run = nodeProject("node", {
      "test/a.test.js": `${HEADER}test("one", () => {});`,
      "run.js": 'require("node:test").run({ files: ["test/a.test.js"] }).resume();',
    }).runUnaltered(command);
    expect([run.tests, run.isComplete]).toEqual([ONE_PASSED, true]);
  });

  test("workspaces keep their tests apart", () => {
    const workspace = (name) => ({
      [`${name}/package.json`]: JSON.stringify({ name, scripts: { test: "node --test" } }),
      [`${name}/x.test.js`]: `${HEADER}test("one", () => {});`,
    });
    const files = { "package.json": '{ "workspaces": ["a", "b"] }', ...workspace("a"), ...workspace("b") };
    const run = nodeProject("node", files).runUnaltered("npm test --workspaces");
    expect(run.tests).toEqual(["passed a/x.test.js: one", "passed b/x.test.js: one"]);
  });
});

test("vitest keeps the reporters of its configuration, and an expected failure is skipped", () => {
  const repo = nodeProject("vitest", {
    "vitest.config.mjs": 'export default { test: { reporters: [{ onTestRunEnd: () => console.log("own") }] } };',
    "a.test.js": 'it.fails("known", () => { throw new Error("no"); }); it.todo("todo");',
  });
  const run = repo.runUnaltered("vitest run --globals");
  expect([run.stdout, run.isComplete]).toEqual(["own\n", true]);
  expect(run.tests).toEqual(["skipped a.test.js: known", "skipped a.test.js: todo"]);
});

test("a vitest shard is complete without the other shards' files", () => {
  const code = 'it("one", () => {});';
  const run = nodeProject("vitest", { "a.test.js": code, "b.test.js": code }).run("vitest run --globals --shard 1/2");
  expect([run.tests.length, run.isComplete]).toEqual([1, true]);
});

test.runIf(has("jest", "mocha")).each([
  ["jest", "jest --maxWorkers=2 --no-cache"],
  ["mocha", "mocha --parallel --jobs 2"],
  ["mocha", "mocha --node-option no-warnings"],
])("%s gives names from other processes: %s", (runner, command) => {
  const code = 'it("one", () => {});';
  const run = nodeProject(runner, { "test/a.test.js": code, "test/b.test.js": code }).run(command);
  expect([run.tests, run.isComplete]).toEqual([[...ONE_PASSED, "passed test/b.test.js: one"], true]);
});
