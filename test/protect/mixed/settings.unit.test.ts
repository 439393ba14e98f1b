import fc from "fast-check";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { hasSectionChanged, restoreSection } from "../../../src/protect/mixed/index.ts";
import { loadParsers } from "../../../src/source/index.ts";

const keys = (...paths: string[][]) => ({ keys: paths, targets: [] });

describe("JSON", () => {
  const section = keys(["scripts", "test"], ["scripts", "pretest"], ["jest"]);
  const frozen = '{"version":"1","scripts":{"test":"jest"},"jest":{"a":1,"b":2}}';

  test("a version, a dependency, key order and comments are no change", () => {
    const current =
      '{ // mine\n"jest":{"b":2,"a":1,},"version":"2","dependencies":{"x":"//"},"scripts":{"go":"x","test":"jest"}}';
    expect(restoreSection("package.json", frozen, current, section)).toBe(current);
  });

  test("edits are undone and additions removed", () => {
    const restored = restoreSection(
      "package.json",
      frozen,
      '{"version":"2","scripts":{"test":"true","pretest":"x"}}',
      section,
    );
    expect(JSON.parse(restored ?? "")).toEqual({ version: "2", scripts: { test: "jest" }, jest: { a: 1, b: 2 } });
  });

  test("an absent or unreadable file", () => {
    expect(restoreSection("package.json", frozen, "{", section)).toBe(frozen);
    expect(restoreSection("package.json", frozen, null, section)).toBe(frozen);
    expect(restoreSection("package.json", '{"name":"a"}', null, section)).toBeNull();
    expect(restoreSection("package.json", null, '{"name":"a","scripts":{"test":"x"}}', section)).toBe(
      '{\n  "name": "a"\n}\n',
    );
  });
});

test("TOML keeps the worker's dependencies and the frozen settings", () => {
  const section = keys(["tool", "pytest"]);
  const frozen = '[tool.pytest.ini_options]\naddopts = "-q"\n';
  const project = '[project]\ndependencies = ["x"]\nratio = 1.0\nsize = 2\n';
  expect(
    hasSectionChanged("pyproject.toml", frozen, `${project}[tool]\npytest.ini_options = { addopts = '-q' }`, section),
  ).toBe(false);
  const restored = restoreSection("pyproject.toml", frozen, project + frozen.replace("-q", "-k easy"), section) ?? "";
  expect(parse(restored)).toEqual(parse(project + frozen));
  expect(restored).toContain("ratio = 1.0\nsize = 2\n");
});

test("INI restores whole sections, by name or by its start", () => {
  const section = keys(["tool:pytest"], ["mypy*"]);
  const frozen = "[metadata]\nversion = 1\n[tool:pytest]\naddopts = -q\n  -x\n";
  expect(
    hasSectionChanged("setup.cfg", frozen, "[tool:pytest]\n# why\naddopts=-q -x\n[metadata]\nversion = 2", section),
  ).toBe(false);
  const current = `${frozen.replace("1", "2")}  -k easy\n[mypy-app.*]\nignore_errors = True\n`;
  expect(restoreSection("setup.cfg", frozen, current, section)).toBe(
    "[metadata]\nversion = 2\n\n[tool:pytest]\naddopts = -q\n  -x\n",
  );
});

describe("CMake", () => {
  const frozen = "add_executable(t t.c)\nenable_testing()\nif(A)\n  add_test(NAME one COMMAND t)\nendif()\n";
  const restore = (current: string) => restoreSection("CMakeLists.txt", frozen, current, keys());

  test("sources and layout are the worker's", () => {
    const current = frozen
      .replace("t.c", "t.c b.c")
      .replace("add_test(NAME one", '#[[ ) ]] ADD_TEST( # why\n NAME "one"');
    expect(restore(current)).toBe(current);
  });

  test("a test's command, properties and condition are not", () => {
    expect(restore(frozen.replace("COMMAND t", "COMMAND true"))).toBe(frozen);
    expect(restore(`${frozen}set_tests_properties(one PROPERTIES WILL_FAIL TRUE)`)).toBe(frozen);
    expect(restore(frozen.replace("if(A)", "if(OFF)"))).toMatch(
      /if\(OFF\)\s+endif\(\)\s+if\(A\)\nadd_test\(NAME one COMMAND t\)\nendif\(\)/,
    );
  });
});

test("a file of no known format bears as a whole, whatever its line ends", () => {
  expect(restoreSection("a.yml", "a: 1\n", "a: 2\n", keys())).toBe("a: 1\n");
  expect(hasSectionChanged("a.yml", "a: 1\n", "a: 1\r\n", keys())).toBe(false);
});

test.each(["a.json", "a.toml", "a.ini", "Makefile", "CMakeLists.txt", "a.rs", "a.ts", "a.py"])(
  "%s: any two texts can be compared",
  async (path) => {
    await loadParsers([path]);
    const pieces =
      `{ } [ ] ( ) " ' """ \\ \n \t # ; : = , $( % /* */ // /// //! \`\`\` r#" #[test] #![ fn mod a test add_test( if( ifeq
    endif define def >>> \nif(import.meta.vitest) /`.split(/ +/);
    const text = fc
      .array(fc.constantFrom(...pieces, " "), { maxLength: 30, size: "max" })
      .map((words) => words.join(""));
    const section = { keys: [["a"]], targets: path === "Makefile" ? ["test"] : [] };
    const property = fc.property(fc.option(text), fc.option(text), (frozen, current) => {
      expect(hasSectionChanged(path, frozen, current, section)).toBe(
        restoreSection(path, frozen, current, section) !== current,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  },
);
