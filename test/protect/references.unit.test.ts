import fc from "fast-check";
import { expect, test } from "vitest";
import { filesNamedBy, helpersOf, referencedFiles } from "../../src/protect/references.ts";
import { traceRoute } from "../../src/tools/tasks/trace.ts";
import { memoryFiles } from "../shell/memory-files.ts";
import "../source/support.ts";

const names = `setup.ts boot.js boot.php src/index.ts src/config.ts base.json vitest.shared.ts spec/spec_helper.rb
  tools/plugin.py web/tsconfig.json node.js words.py config/rules.js rules/no-foo.js`.split(/\s+/);
const files = memoryFiles(Object.fromEntries(names.map((name) => [name, ""])));

test.each([
  [
    "vitest.config.ts",
    "{ alias: { a: './src/index.ts' }, test: { setupFiles: ['./setup.ts'], include: ['src/index.ts'] } }",
    ["setup.ts"],
  ],
  [
    "vitest.config.ts",
    "{ globalSetup: resolve(__dirname, 'boot.js'), environment: 'node', entry: 'src/index.ts' }",
    ["boot.js"],
  ],
  ["vitest.config.ts", "import a from './vitest.shared.js'; import b from './src/config.ts'", ["vitest.shared.ts"]],
  [
    "package.json",
    '{"jest":{"testResultsProcessor":"<rootDir>/boot","testEnvironment":"node"},"main":"src/index.ts"}',
    ["boot.js"],
  ],
  ["tox.ini", "[testenv]\ncommands = mypy -p words\n[pytest]\naddopts = -p tools.plugin", ["tools/plugin.py"]],
  ["eslint.config.js", "require('./config/rules.js'); require('./rules/no-foo.js')", ["config/rules.js"]],
  ["vitest.config.ts", "import rules from './config/rules.js'", []],
  ["package.json", '{"exports":{".":{"import":"./src/index.ts","require":"./boot.js"}}}', []],
  [".mocharc.yml", "require:\n  - ts-node/register\n  - ./boot.js\nspec: src/index.ts", ["boot.js"]],
  ["bunfig.toml", '[test]\npreload = [\n  "./setup.ts",\n]', ["setup.ts"]],
  ["phpunit.xml", '<phpunit bootstrap="boot.php"><file>src/index.ts</file>', ["boot.php"]],
  ["vite.config.ts", "{ plugins: [dts({ entry: 'src/index.ts' })], test: { projects: ['./src'] } }", []],
  ["pyproject.toml", '[project.scripts]\nrunner = "words:main"', []],
  [".rspec", "--color\n--require spec_helper", ["spec/spec_helper.rb"]],
  ["pytest.ini", "[pytest]\naddopts = -p tools.plugin --cov words", ["tools/plugin.py"]],
  ["conftest.py", 'import words\npytest_plugins = ["tools.plugin"]', ["tools/plugin.py"]],
  ["web/tsconfig.json", '{ "extends": "../base", "files": ["../src/index.ts"] }', ["base.json"]],
])("%s: %s", (path, text, expected) => expect(referencedFiles(path, text, files)).toEqual(expected));

test.each([
  ["jest --config=base.json src/index.ts", ["base.json"]],
  ["node --import ./setup.ts --test", ["setup.ts"]],
  ["NODE_OPTIONS='-r ./boot.js' mocha", ["boot.js"]],
  ["tsc -p web", ["web/tsconfig.json"]],
  ["cd web && tsc -p .", ["web/tsconfig.json"]],
  ["pytest -p tools.plugin", ["tools/plugin.py"]],
  ["grep -c words.py; cp -r boot.js x; node -c boot.js", []],
  ["node cli.js --config base.json", []],
])("%s", (command, expected) => {
  expect(traceRoute(command, ".", files).calls.flatMap((call) => filesNamedBy(call, files))).toEqual(expected);
});

test("a judge's helpers are the judge-like modules it loads, and not the product", () => {
  const project = memoryFiles({
    "check.sh": 'source "$(dirname "$0")/ci/assert.sh"\n. ./env.sh',
    "ci/assert.sh": ". check.sh",
    "env.sh": "",
    "verify.py": "import os, words, validator\nfrom checks import (\n  shape,\n)",
    "checks/shape.py": "from .rules import ALL",
    "checks/rules.py": "",
    "words.py": "",
    "validator.py": "",
    "bench/run.mjs": 'import "./timer.mjs"; import { f } from "../src/check.js";',
    "bench/timer.mjs": "",
    "src/check.js": "",
  });
  expect(helpersOf("check.sh", project)).toEqual(["ci/assert.sh"]);
  expect(helpersOf("verify.py", project)).toEqual(["checks/rules.py", "checks/shape.py"]);
  expect(helpersOf("bench/run.mjs", project)).toEqual(["bench/timer.mjs"]);
});

test("any text names only files that exist", () => {
  const piece = fc.constantFrom(
    "require",
    ":",
    "=",
    " ",
    "\n",
    "[",
    '"',
    "../",
    "./",
    "boot",
    "-p",
    "import ",
    "from ",
    ".",
  );
  const property = fc.property(
    fc.constantFrom("a.js", "a.py", "a.yml"),
    fc.array(piece, { maxLength: 30 }),
    (path, pieces) => {
      expect(names).toEqual(expect.arrayContaining(referencedFiles(path, pieces.join(""), files)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
