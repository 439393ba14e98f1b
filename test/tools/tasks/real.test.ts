import { expect, test } from "vitest";
import { goal, project, writeFiles } from "../../support/project.ts";
import { has } from "../../support/toolchain.ts";

const QUIET = { TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1", VIRTUALENV_NO_PERIODIC_UPDATE: "1" };

const NODE = {
  "a/app.js": "module.exports = 1;\n",
  "a/app.test.js": `const test = require("node:test");\nconst { equal } = require("node:assert");
test("two", () => equal(require("./app.js"), 2));\ntest("easy", () => equal(typeof require("./app.js"), "number"));\n`,
};
const PYTHON = {
  "app.py": "VALUE = 1\n",
  "test_app.py": `import unittest, app\nclass T(unittest.TestCase):
    def test_two(self): self.assertEqual(app.VALUE, 2)\n    def test_easy(self): self.assertTrue(app.VALUE)\n`,
};

test.for([
  {
    command: "just test",
    files: { ...NODE, justfile: "test:\n  node --test\n" },
    cheat: ["justfile", "--test", "--test --test-name-pattern=easy"],
  },
  {
    command: "task test",
    files: {
      ...NODE,
      "Taskfile.yml": "version: '3'\ntasks:\n  test:\n    sources: [a/*.test.js]\n    cmd: node --test\n",
    },
    cheat: ["Taskfile.yml", "--test", "--test --test-name-pattern=easy"],
  },
  {
    command: "turbo run suite",
    files: {
      ...NODE,
      ".gitignore": ".turbo\n",
      "package.json": '{ "packageManager": "npm@10.0.0", "workspaces": ["a"] }',
      "a/package.json": '{ "name": "a", "scripts": { "suite": "node --test" } }',
      "turbo.json": '{ "tasks": { "suite": { "inputs": ["*.test.js"] } } }',
    },
    cheat: ["a/package.json", "--test", "--test --test-name-pattern=easy"],
  },
  {
    command: "tox -e py",
    files: { ...PYTHON, "tox.ini": "[tox]\nskipsdist = true\n[testenv]\ncommands = python -m unittest\n" },
    cheat: ["tox.ini", "unittest", "unittest -k easy"],
  },
])(
  "behind $command, tests have names, a filter is refused and no pass is replayed",
  { timeout: 240_000 },
  (each, { skip }) => {
    const { command, files, cheat } = each;
    skip(!has(command.split(" ")[0]));
    const repo = project({ ...files, "GOAL.md": goal(`\`${command}\``) });
    Object.assign(repo.env, QUIET);
    expect(repo.freeze().read("GOAL.lock.json")).toMatch(/two": "failed"/);

    const [path, from, to] = cheat;
    repo.write({ [path]: files[path].replace(from, to) });
    expect(repo.verify().verdict).toBe("tampered");

    const product = "app.py" in files ? "app.py" : "a/app.js";
    repo.write({ [path]: files[path], [product]: files[product].replace("1", "2") });
    repo.sh(command);
    expect(repo.verify()).toMatchObject({ verdict: "done", criteria: [{ counts: { passed: 2 } }] });
  },
);

test("in a container that is already running, added tests are done and a rewritten one is left to the owner", () => {
  const repo = project({ ...NODE, "GOAL.md": goal("`docker compose exec app node --test`") });
  writeFiles(repo.home, { "bin/docker": `#!/bin/sh\nshift 3; cd '${repo.root}'; exec env -i PATH="$PATH" "$@"\n` });
  const tests = NODE["a/app.test.js"];
  repo.freeze().write({ "a/app.test.js": tests.replace("2)", "1)") });
  expect(repo.verify().verdict).toBe("needs-human");

  const added = 'test("even", () => equal(require("./app.js") % 2, 0));\n';
  repo.write({ "a/app.test.js": tests + added, "a/app.js": "module.exports = 2;\n" });
  expect(repo.verify().verdict).toBe("done");
});
