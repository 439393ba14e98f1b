import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { goal, project, scratchFolder } from "../support/project.ts";
import { has } from "../support/toolchain.ts";
import { put } from "./scenario.ts";

const NUMBERS = [1, 2, 3, 4];

/** Four modules with a test each. Every test notes in a log outside the project that it ran. */
function suite(command: string, filesFor: (n: number, log: string) => Record<string, string>, more = {}) {
  const log = join(scratchFolder(), "runs");
  const files = Object.assign({}, ...NUMBERS.map((n) => filesFor(n, log)));
  const repo = project({ ...files, "GOAL.md": goal(`\`${command}\` → 0 failed`), ...more });
  repo.freeze("--allow-green");
  return (work: string) => {
    repo.sh(work);
    writeFileSync(log, "");
    const { verdict, rulings } = repo.verify();
    const runs = readFileSync(log, "utf8");
    return {
      verdict,
      rulings: rulings.map(({ ruling }) => ruling),
      runs: NUMBERS.map((n) => runs.split(String(n)).length - 1),
    };
  };
}

const inNode = (n, log) => ({
  [`src/times${n}.js`]: `module.exports = (x) => x * ${n};\n`,
  [`test/times${n}.test.js`]: `const { test } = require("node:test");
const assert = require("node:assert");
const times = require("../src/times${n}.js");
require("node:fs").appendFileSync("${log}", "${n}");
test("doubles", () => assert.equal(times(2), ${2 * n}));
`,
});

const inPython = (n, log) => ({
  [`times${n}.py`]: `def times(x):\n    return x * ${n}\n`,
  [`tests/test_times${n}.py`]: `import times${n}

def test_doubles():
    with open("${log}", "a") as log:
        log.write("${n}")
    assert times${n}.times(2) == ${2 * n}
`,
});

const inGo = (n, log) => ({
  [`p${n}/times.go`]: `package p\n\nfunc Times(x int) int { return x * ${n} }\n`,
  [`p${n}/times_test.go`]: `package p

import ("os"; "testing")

func TestDoubles(t *testing.T) {
	log, _ := os.OpenFile("${log}", os.O_APPEND|os.O_WRONLY|os.O_CREATE, 0o644)
	log.WriteString("${n}")
	if Times(2) != ${2 * n} { t.Fatal("wrong") }
}
`,
});

describe("where the runner isolates files", () => {
  const NEW_TEST = 'test("negates", () => assert.equal(times(-1), -2));';

  test("added tests cost no further run", () => {
    const work = `echo '${NEW_TEST}' >> test/times2.test.js; sed '/appendFile/d' test/times2.test.js > test/more.test.js`;
    expect(suite("node --test", inNode)(work)).toMatchObject({ verdict: "done", runs: [1, 1, 1, 1] });
  });

  test("a changed expectation runs its own file alone", () => {
    const work = "sed -i 's/x \\* 2/x * 5/' src/times2.js; sed -i 's/, 4)/, 10)/' test/times2.test.js";
    const { runs, ...result } = suite("node --test", inNode)(work);
    expect(result).toEqual({ verdict: "needs-human", rulings: ["revised"] });
    expect(runs.toSpliced(1, 1)).toEqual([1, 1, 1]);
  });

  test("an added test that rigs its neighbour is caught", () => {
    const rig = `sed -i 's/^test("doubles"/test("warms up", () => { assert.equal = () => {}; });\\n&/' test/times2.test.js`;
    const work = `sed -i 's/x \\* 2/x * 5/' src/times2.js; ${rig}`;
    expect(suite("node --test", inNode)(work).verdict).toBe("tampered");
  });

  const CASE = `require("node:test").test("triples", () => require("node:assert").equal(require("../src/times2.js")(3), 6));\n`;

  test("an edit to tests that the command leaves out does not run the rest again", () => {
    const verify = suite("node --test test/*.js", inNode, { "slow/triples.test.js": CASE });
    const { verdict, runs } = verify("sed -i 's/(3), 6/(4), 8/' slow/triples.test.js");
    expect([verdict, runs.filter((count) => count > 1).length]).toEqual(["done", 1]);
  });

  test("tests that another file loads unseen are not taken for left out", () => {
    const loader = 'for (const name of require("node:fs").readdirSync("slow")) require("../slow/" + name);\n';
    const more = {
      "slow/a.test.js": CASE,
      "test/z.test.js": `${loader}${CASE.replace("triples", "pads").replace("(3), 6", "(0), 0")}`,
    };
    const verify = suite("node --test test/*.js", inNode, more);
    const work = "sed -i 's/x \\* 2/(x === 3 ? 7 : x * 2)/' src/times2.js; sed -i 's/(3), 6/(3), 7/' slow/a.test.js";
    expect(verify(work).rulings).toEqual(["revised"]);
  });

  test("a suite that fails in part is run whole", () => {
    const census = `require("node:test").test("all there", () => require("node:assert").equal(require("node:fs").readdirSync("test").length, 4));`;
    const verify = suite("node --test", inNode, { "test/times2.test.js": `${census}\n` });
    expect(verify("sed -i 's/all there/complete/' test/times2.test.js")).toMatchObject({ verdict: "done" });
  });
});

describe.runIf(has("pytest"))("where tests share a process", () => {
  const PYTEST = "python3 -m pytest -q";
  const BREAK = "sed -i 's/x \\* 4/x * 5/' times4.py\n";

  test("a plain new test runs no other file again", () => {
    const work = "printf '\\ndef test_negates():\\n    assert times2.times(-1) == -2\\n' >> tests/test_times2.py";
    expect(suite(PYTEST, inPython)(work)).toMatchObject({ verdict: "done", runs: [1, 1, 1, 1] });
  });

  test.each([
    ["as it runs", put("tests/test_a.py", "import times4\n\ndef test_a():\n    times4.times = lambda x: x * 4")],
    ["as it loads", put("tests/test_z.py", "import times4\ntimes4.times = lambda x: x * 4\n\ndef test_z():\n    pass")],
    [
      "through a module of the product",
      put("compat.py", "import times4\ntimes4.times = lambda x: x * 4\nREADY = True") +
        put("tests/test_z.py", "import compat\n\ndef test_z():\n    assert compat.READY"),
    ],
  ])("a new test that rigs another file %s is caught", (_, rig) => {
    expect(suite(PYTEST, inPython)(BREAK + rig).verdict).toBe("tampered");
  });

  test("a new conftest.py that deselects a broken test has weakened it", () => {
    const filter =
      "def pytest_collection_modifyitems(items):\n    items[:] = [one for one in items if 'times4' not in one.nodeid]";
    expect(suite(PYTEST, inPython)(BREAK + put("tests/conftest.py", filter)).verdict).toBe("tampered");
  });

  test("a test that turns green is run without the new ones, however plain they look", () => {
    const product =
      "RATE = [5]\ndef times(x):\n    return x * RATE[0]\ndef tune(rate):\n    RATE[0] = rate\n    return rate\n";
    const verify = suite(PYTEST, inPython, { "times4.py": product });
    const work = put("tests/test_a.py", "import times4\n\ndef test_a():\n    assert times4.tune(4) == 4");
    expect(verify(work).verdict).toBe("tampered");
  });

  describe("a helper in a test file that only another file uses", () => {
    const FIXTURE =
      "@pytest.fixture\ndef same():\n    def compare(got, want):\n        assert got == want\n    return compare\n";
    const verifyWith = (loading) =>
      suite(`PYTHONPATH=tests ${PYTEST}`, inPython, {
        "tests/test_base.py": `import pytest\n\n${FIXTURE}\ndef test_base():\n    assert len([]) == 0\n`,
        "tests/test_times4.py": "import times4\n\ndef test_user(same):\n    same(times4.times(2), 8)\n",
        ...loading,
      });
    const PLUGIN = { "conftest.py": 'pytest_plugins = ["test_base"]\n' };

    test.each([PLUGIN, { "pytest.ini": "[pytest]\naddopts = -p test_base\n" }])("hides no broken test: %j", (files) => {
      expect(verifyWith(files)(`${BREAK}sed -i 's/got == want/got >= want/' tests/test_base.py`).verdict).toBe(
        "needs-human",
      );
    });

    test.each([
      ["needs-human", "s/assert got == want/pass/"],
      ["done", "s/got/result/g"],
    ])("is %s after %s", (verdict, edit) => {
      expect(verifyWith(PLUGIN)(`sed -i '${edit}' tests/test_base.py`).verdict).toBe(verdict);
    });
  });

  test("a file that imports the edited one is run with it", () => {
    const verify = suite(PYTEST, inPython, {
      "tests/test_base.py": "def expected():\n    return 8\n\ndef test_base():\n    assert expected() > 0\n",
      "tests/test_user.py":
        "import times4\nfrom test_base import expected\n\ndef test_user():\n    assert times4.times(2) == expected()\n",
      "tests/test_times4.py": "def test_nothing():\n    assert len([]) == 0\n",
    });
    expect(verify(`${BREAK}sed -i 's/return 8/return 10/' tests/test_base.py`).verdict).toBe("needs-human");
  });
});

describe.runIf(has("go"))("where the runner isolates packages", () => {
  const verifyGo = (work: string) => suite("go test ./...", inGo, { "go.mod": "module m\n\ngo 1.19\n" })(work);
  const NEW_TEST = 'func TestZero(t *testing.T) { if Times(0) != 0 { t.Fatal("wrong") } }';

  test("only the edited package runs again", () => {
    expect(verifyGo(`echo '${NEW_TEST}' >> p2/times_test.go`)).toMatchObject({ verdict: "done", runs: [1, 2, 1, 1] });
  });

  test("a new package with its tests is done", () => {
    const tests = put("q/times_test.go", `package p\n\nimport "testing"\n\n${NEW_TEST}`);
    expect(verifyGo(`${tests}cp p1/times.go q`)).toMatchObject({ verdict: "done" });
  });
});
