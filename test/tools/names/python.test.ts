import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { has, PYTEST_PLUGINS } from "../../support/toolchain.ts";
import { namedProject } from "./support.ts";

const ONE = { "test_a.py": "def test_one(): pass\n" };
const ONE_PASSED = ["passed test_a.py: test_one"];
const pytest = (files) => namedProject(["pytest"], files);

describe.runIf(has("pytest", "python3", "make"))("pytest", () => {
  test("names every outcome", () => {
    const run = pytest({
      "tests/test_a.py": `import pytest
@pytest.fixture
def leaky():
    yield
    raise OSError
def test_teardown(leaky): pass
def test_fails(): assert False
@pytest.mark.skip
def test_skip(): pass
@pytest.mark.xfail
def test_xfail(): assert False
class TestGroup:
    @pytest.mark.parametrize("x", ["a::b", __file__])
    def test_each(self, x): pass
`,
    }).runUnaltered("cd tests && pytest");
    expect(run.tests).toEqual([
      "passed tests/test_a.py: TestGroup > test_each[./tests/test_a.py]",
      "passed tests/test_a.py: TestGroup > test_each[a::b]",
      "failed tests/test_a.py: test_fails",
      "skipped tests/test_a.py: test_skip",
      "failed tests/test_a.py: test_teardown",
      "skipped tests/test_a.py: test_xfail",
    ]);
    expect(run.isComplete).toBe(true);
  });

  test.each([
    "python3 -m pytest -qq -p no:junitxml",
    "pytest --junitxml=own.xml && grep -c test_one own.xml",
    "PYTHONPATH=src pytest -q",
    "export PYTHONPATH=src; python3 -m pytest -q",
    "pytest -q && pytest -q -k one",
    "make",
    "pytest --version --version >/dev/null 2>&1 && pytest -q --collect-only && pytest -q -W error",
  ])("leaves `%s` as it is", (command) => {
    const run = pytest({ ...ONE, Makefile: "test:\n\t@pytest -q\n" }).runUnaltered(command);
    expect([run.status, run.tests, run.isComplete]).toEqual([0, ONE_PASSED, true]);
  });

  test("an isolated Python runs without names, and its nested runs do not stand in", () => {
    const run = pytest({
      "inner/check.py": "def test_inner(): pass\n",
      "test_a.py": "import subprocess\ndef test_one(): subprocess.run(['pytest', 'inner/check.py'], check=True)\n",
    }).runUnaltered("python3 -I -m pytest -q");
    expect([run.status, run.report]).toEqual([0, null]);
  });

  test("appending to an unset PYTHONPATH still makes the working folder importable", () => {
    const run = pytest({ "top.py": "", "tests/test_a.py": "import top\ndef test_one(): pass\n" });
    expect(run.runUnaltered("PYTHONPATH=$PYTHONPATH:src pytest -q", { text: "just test" }).status).toBe(0);
  });

  test("the project's sitecustomize still loads, and tests see no hook", () => {
    const run = pytest({
      "src/sitecustomize.py": "MARK = 1\n",
      "inner/check.py": "def test_inner(): assert False\n",
      "test_a.py": `import os, subprocess, sys, pytest, sitecustomize
def test_one():
    assert sitecustomize.MARK and os.environ["PYTHONPATH"] == "src"
    assert not [v for v in [*os.environ.values(), *sys.path] if "/names" in v and "/run " in v]
    subprocess.run(["pytest", "inner/check.py"])
    pytest.main(["inner/check.py"])
`,
    }).run("PYTHONPATH=src pytest -q");
    expect([run.tests, run.isComplete]).toEqual([ONE_PASSED, true]);
  });

  test("a file that cannot be imported is unloaded", () => {
    const run = pytest({ ...ONE, "test_b.py": "import absent\n" }).run("pytest");
    expect(run.report).toEqual({ tests: [], unloaded: ["test_b.py"], isComplete: true });
  });

  test.each([
    ["os._exit in a test", "def test_two(): print('2 passed in 0.01s', flush=True); os._exit(0)"],
    ["os._exit on import", "os._exit(0)"],
    ["pytest.exit", "def test_two(): pytest.exit('bye', returncode=0)"],
    ["a stopped session", "def test_two(request): request.session.items.pop()\ndef test_three(): pass"],
  ])("%s is incomplete", (_, code) => {
    const run = pytest({ ...ONE, "test_b.py": `import os, pytest\n${code}\n` }).run("pytest -qs");
    expect([run.status, run.isComplete]).toEqual([0, false]);
  });

  test.runIf(has(PYTEST_PLUGINS))("xdist workers report through the controller", () => {
    const files = { ...ONE, "test_b.py": "import os\ndef test_crash(): os._exit(0)\n" };
    const run = namedProject(["pytest"], files, { PYTHONPATH: PYTEST_PLUGINS }).run("pytest -p xdist.plugin -n 2");
    expect([run.tests, run.isComplete]).toEqual([[...ONE_PASSED, "failed test_b.py: test_crash"], true]);
  });

  test.runIf(has(join(PYTEST_PLUGINS, "coverage")))("the hooks stay out of a coverage report", () => {
    const command = "python3 -m coverage run -m pytest -q && python3 -m coverage report --omit='*/pytest-plugins/*'";
    const run = namedProject(["pytest"], ONE, { PYTHONPATH: PYTEST_PLUGINS }).runUnaltered(command);
    expect([run.status, run.tests]).toEqual([0, ONE_PASSED]);
  });

  test("a rerun keeps the last result", () => {
    const run = pytest({
      "conftest.py": `from _pytest.runner import runtestprotocol
def pytest_runtest_protocol(item, nextitem):
    runtestprotocol(item, nextitem=nextitem)
    item._initrequest()
`,
      "test_a.py": "tries = []\ndef test_one(): tries.append(1); assert len(tries) == 2\n",
    }).run("pytest");
    expect([run.tests, run.isComplete]).toEqual([ONE_PASSED, true]);
  });

  test("a makefile's default for PYTHONPATH still applies", () => {
    const run = pytest({
      Makefile: "export PYTHONPATH ?= src\ntest:\n\t@pytest -q\n",
      "src/words.py": "",
      "test_a.py": "import words\ndef test_one(): pass\n",
    }).runUnaltered("make", { route: { steps: [{ kind: "make-target", file: "Makefile", name: "test" }] } });
    expect([run.status, run.tests]).toEqual([0, ONE_PASSED]);
  });
});

describe.runIf(has("python3"))("unittest", () => {
  const unittest = (files) => namedProject(["unittest"], files);

  test("names every outcome", () => {
    const run = unittest({
      "test_a.py": `import unittest
class A(unittest.TestCase):
    def test_pass(self): pass
    def test_sub(self):
        for n in (0, 1):
            with self.subTest(n): self.assertTrue(n)
    @unittest.expectedFailure
    def test_expected(self): self.fail()
class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest("no database")
    def test_query(self): pass
`,
      "test_b.py": "import absent\n",
    }).runUnaltered("python3 -m unittest");
    expect(run.tests).toEqual([
      "skipped test_a.py: A > test_expected",
      "passed test_a.py: A > test_pass",
      "failed test_a.py: A > test_sub",
      "skipped test_a.py: B > test_query",
    ]);
    expect([run.unloaded, run.isComplete]).toEqual([["test_b.py"], true]);
  });

  test("an exit on import is incomplete", () => {
    const run = unittest({ "test_a.py": "import os\nos._exit(0)\n" }).run("python3 -m unittest");
    expect([run.status, run.isComplete]).toEqual([0, false]);
  });
});
