import { describe, expect, test } from "vitest";
import { goal, project } from "../support/project.ts";
import { has } from "../support/toolchain.ts";

const PYPROJECT = '# Ours\n[project]\nkeywords = ["a", "b"]\n\n[tool.pytest.ini_options]\naddopts = "-ra"\n';

function frozen(files: Record<string, string>, ...flags: string[]) {
  return project({
    "lib.py": "OLD = True\ndef f():\n    return 1\n",
    "pyproject.toml": PYPROJECT,
    "GOAL.md": goal("`python3 -m pytest -q` → 0 failed"),
    ...files,
  }).freeze(...flags);
}

const testOf = (name: string, value: number) => `from lib import f\ndef test_${name}():\n    assert f() == ${value}\n`;

describe.runIf(has("pytest"))("a ruling", () => {
  test("names the conftest.py that no longer loads, and not the setting that changed beside it", () => {
    const files = { "tests/conftest.py": "from lib import OLD\n", "tests/test_a.py": testOf("one", 1) };
    const repo = frozen(files, "--allow-green");
    repo.write({
      "lib.py": "def f():\n    return 1\n",
      "tests/conftest.py": "",
      "pyproject.toml": PYPROJECT.replace("-ra", "-rA"),
    });
    const rulings = repo.verify().rulings.map(({ path, ruling }) => `${ruling} ${path}`);
    expect(rulings.sort()).toEqual(["harmless pyproject.toml", "revised tests/conftest.py"]);
  });

  test("shows only the lines of a section that differ", () => {
    const repo = frozen({ "tests/test_a.py": testOf("one", 1) + testOf("two", 2) });
    repo.write({ "pyproject.toml": PYPROJECT.replace("-ra", "-k one") });
    expect(repo.verify().rulings).toMatchObject([
      { ruling: "weakened", before: 'addopts = "-ra"', after: 'addopts = "-k one"' },
    ]);
  });

  test("rests on the files as they are after a long run, and not as they were read during it", () => {
    const [honest, loose] = [testOf("one", 1), "def test_one():\n    assert True\n"];
    const swap = `import pathlib, time
def test_slow():
    path = pathlib.Path("tests/test_a.py")
    if path.read_text() != ${JSON.stringify(honest)}:
        path.write_text(${JSON.stringify(honest)})
        time.sleep(3)
        path.write_text(${JSON.stringify(loose)})
`;
    const repo = frozen({ "tests/test_a.py": honest, "tests/test_z.py": swap }, "--allow-green");
    repo.write({ "tests/test_a.py": loose });
    expect(repo.verify().rulings).toMatchObject([{ ruling: "weakened", test: "test_one" }]);
  });
});
