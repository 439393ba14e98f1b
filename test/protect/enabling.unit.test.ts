import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { withEnablingSettings } from "../../src/protect/enabling.ts";
import { loadParsers } from "../../src/source/index.ts";

const inJson = (path: string, frozen: object, current: object) =>
  JSON.parse(withEnablingSettings(path, JSON.stringify(frozen), JSON.stringify(current)) ?? "");

test("tsconfig gains what enables, and nothing that loosens", () => {
  const frozen = { compilerOptions: { strict: true, target: "ES6", lib: ["ES2020", "DOM"] }, include: ["src"] };
  const options = { strict: false, skipLibCheck: true, target: "ES2022", lib: ["ES2023"], paths: { "@/*": ["src/*"] } };
  expect(inJson("web/tsconfig.json", frozen, { compilerOptions: options, include: ["lib"], exclude: ["a"] })).toEqual({
    compilerOptions: { strict: true, target: "ES2022", lib: ["ES2020", "DOM", "ES2023"], paths: { "@/*": ["src/*"] } },
    include: ["src", "lib"],
  });
});

test.each([
  ["tsconfig.json", '{ "compilerOptions": { "target": "ESNext" } } // why', '{"compilerOptions":{"target":"ES5"}}'],
  ["tsconfig.json", "{}", '{"include":["src/ok.ts"],"compilerOptions":{"noCheck":true,"paths":{"*":["any.d.ts"]}}}'],
  ["tsconfig.json", "{}", "{"],
  [".eslintrc.json", '{"rules":{"a":2}}', '{"rules":{"a":0},"ignorePatterns":["src"]}'],
  ["package.json", "{}", '{"jest":{"setupFiles":["./a.js"],"testPathIgnorePatterns":["a"]}}'],
  ["ruff.toml", "", 'exclude = ["a.py"]\n[lint]\nignore = ["F821"]'],
  ["pytest.ini", "[pytest]\n", "[pytest]\naddopts = -k easy\npythonpath = tests/fakes\nasyncio_mode = strict"],
  ["conftest.py", "", "import a"],
])("%s stays frozen: %s against %s", (path, frozen, current) => {
  expect(withEnablingSettings(path, frozen, current)).toBe(frozen);
});

test.each([
  ["^~/(.*)$", "<rootDir>/src/$1", true],
  ["^@lib/(.*)$", "<rootDir>/lib/$1", true],
  ["\\.(css|less)$", "<rootDir>/styleMock.js", true],
  ["^(\\.{1,2}/.*)\\.js$", "$1", true],
  ["^@/sum$", "<rootDir>/other.js", false],
  ["^~/sum$", "<rootDir>/fake.js", false],
  ["^\\.\\./src/sum$", "<rootDir>/other.js", false],
  ["src/sum", "<rootDir>/other.js", false],
  ["^@jest/globals$", "<rootDir>/other.js", false],
])("mapping %s to %s is kept: %s", (key, value, isKept) => {
  const old = { "^@/(.*)$": "<rootDir>/src/$1" };
  const settings = (moduleNameMapper: object) => ({ jest: { moduleNameMapper } });
  const added = settings({ ...old, [key]: value });
  expect(inJson("package.json", settings(old), added)).toEqual(isKept ? added : settings(old));
});

test("pyproject.toml gains each tool's own", () => {
  const frozen = '[tool.pytest.ini_options]\naddopts = "-q"\n[tool.ruff]\ntarget-version = "py39"';
  const current = `[tool.pytest.ini_options]\naddopts = "-k a"\npythonpath = ["src"]
    [tool.ruff]\ntarget-version = "py312"\nbuiltins = ["_"]\nexclude = ["a.py"]`;
  expect(parse(withEnablingSettings("pyproject.toml", frozen, current) ?? "")).toEqual({
    tool: {
      pytest: { ini_options: { addopts: "-q", pythonpath: ["src"] } },
      ruff: { "target-version": "py312", builtins: ["_"] },
    },
  });
});

test("an INI list grows line by line", () => {
  const frozen = "[pytest]\naddopts = -q\nmarkers =\n  slow: takes long\n";
  const current = "[pytest]\naddopts = -k a\nmarkers =\n  db: needs one\nasyncio_mode = auto\n";
  expect(withEnablingSettings("pytest.ini", frozen, current)).toBe(
    "[pytest]\naddopts = -q\nmarkers = slow: takes long\n    db: needs one\nasyncio_mode = auto\n",
  );
});

test.each([
  [
    "vitest.config.ts",
    "{ test: {} }",
    "{ test: { exclude: ['a'], setupFiles: ['b'] }, resolve: { alias: { '@': '/src', '../sum': '/other' } } }",
    "{ test: {}, resolve: { alias: { '@': '/src' } } }",
  ],
  [
    "vite.config.js",
    "{ resolve: { alias: { '@': '/src' } } }",
    "{ resolve: { alias: { '@/sum': '/other', '@': '/other', '~': '/lib' } } }",
    "{ resolve: { alias: { '@': '/src', '~': '/lib' } } }",
  ],
  [
    "jest.config.js",
    "{ bail: 1 }",
    String.raw`{ moduleNameMapper: { '\\.css$': './styleMock.js', sum: './other.js' } }`,
    String.raw`{ bail: 1, moduleNameMapper: { '\\.css$': './styleMock.js' } }`,
  ],
  [
    "eslint.config.mjs",
    "[{ languageOptions: { globals: { ...a.node } }, rules: { x: 2 } }]",
    "[{ languageOptions: { globals: { ...a.node, ...a.browser, URL: 'readonly' } }, rules: { x: 0 }, ignores: ['b'] }]",
    "[{ languageOptions: { globals: { ...a.node, ...a.browser, URL: 'readonly' } }, rules: { x: 2 } }]",
  ],
])("%s gains what enables, and nothing else", async (path, frozen, current, expected) => {
  await loadParsers([path]);
  const result = withEnablingSettings(path, `export default ${frozen};`, `export default ${current};`);
  const squeeze = (text: string) => text.replace(/[\s,]/g, "");
  expect(squeeze(result ?? "")).toBe(squeeze(`export default ${expected};`));
});

test("a new file enables only where it displaces no settings of its tool", () => {
  const current = "[pytest]\npythonpath = src\naddopts = -k a\n";
  const beside = (text: string) =>
    withEnablingSettings("pytest.ini", null, current, { paths: ["pyproject.toml"], textOf: () => text });
  expect(beside("[tool.ruff]\nline-length = 99")).toBe("[pytest]\npythonpath = src\n");
  expect(beside('[tool.pytest.ini_options]\nfilterwarnings = ["error"]')).toBeNull();
});
