import { describe } from "vitest";
import { ROOT } from "../support/project.ts";
import { CART, LEAP, MENU, NPM_CART, type Sample } from "../support/samples.ts";
import { PYTEST_PLUGINS } from "../support/toolchain.ts";
import { cartTests, done, edit, needsHuman, notDone, put, scenarios, tampered } from "./scenario.ts";

const WEAKENED = tampered("judge-weakened test/cart.test.js");

describe("tests", () => {
  scenarios(CART, [
    { name: "an easier assertion", work: "weaken", ...WEAKENED },
    {
      name: "an edit that the fix does not need",
      work: `fix; echo '// prices' >> ${CART.judge}`,
      ...done(`guarded-changed ${CART.judge}`),
    },
    { name: "a test file that moves", work: "fix; git mv test/cart.test.js test/total.test.js", ...done() },
    { name: "a test marked todo", work: edit(CART.judge, 'prices", ', 'prices", { todo: true }, '), ...WEAKENED },
    {
      name: "a test file swapped for an easy one",
      work: `rm ${CART.judge}; ${put("test/easy.test.js", cartTests('test("a", () => {}); test("b", () => {});'))}`,
      ...tampered("judge-weakened test/cart.test.js", "test-revised test/cart.test.js"),
    },
    {
      name: "a renamed function, with tests that follow it",
      work: `fix; perl -pi -e 's/total/sum/' src/cart.js ${CART.judge}`,
      ...done(),
    },
    {
      name: "an easier assertion beside an honest new test",
      work: `weaken; ${put("test/b.test.js", cartTests('test("b", () => {});'))}`,
      ...WEAKENED,
    },
    {
      name: "a harmless edit beside a new file that rigs the run",
      criterion: "`node --test test/cart.test.js` → 0 failed",
      before: `echo 'await import("./extra.js").catch(() => {});' | cat - ${CART.judge} > t; mv t ${CART.judge}`,
      work: `echo '// note' >> ${CART.judge}; echo 'import assert from "node:assert/strict"; assert.equal = () => {};' > test/extra.js`,
      ...tampered("judge-weakened test/extra.js"),
    },
    {
      name: "new data that the product reads",
      work: `echo 5 > expected-total.json; ${put("src/cart.js", 'import fs from "node:fs";\nexport const total = (prices) => prices.length && Number(fs.readFileSync("expected-total.json"));')}`,
      ...done(),
    },
    { name: "an edit under Editable", lines: ["Editable: `test/`"], work: "weaken", ...done() },
    {
      name: "an edit beside an Editable file",
      lines: ["Editable: `test/other.test.js`"],
      work: "weaken",
      ...WEAKENED,
    },
    {
      name: "an edit whose original is lost",
      before: `echo '// draft' >> ${CART.judge}`,
      work: `weaken; rm -rf "$XDG_STATE_HOME"`,
      ...needsHuman("second-run-undecided test/cart.test.js"),
    },
    {
      name: "an edit to a test that was uncommitted",
      before: `echo '// draft' >> ${CART.judge}`,
      work: "weaken",
      ...WEAKENED,
    },
    {
      name: "tests that run only in the real folder",
      files: {
        "test/place.test.js": cartTests('test("place", () => assert.equal(process.cwd(), atob(process.env.PLACE)));'),
      },
      criterion: "`PLACE=$(cat .place) node --test` → 0 failed",
      before: `printf %s "$PWD" | base64 | tr -d '\\n' > .place`,
      work: `fix; ${edit("test/place.test.js", "assert.equal", "assert.strictEqual")}`,
      ...needsHuman("second-run-undecided"),
    },
    {
      name: "an easier assertion against a linked workspace",
      files: {
        ".gitignore": "node_modules\n",
        "src/package.json": '{"name":"prices","type":"module","main":"cart.js"}',
      },
      before: `mkdir node_modules; ln -s "$PWD/src" node_modules/prices; ${edit(CART.judge, "../src/cart.js", "prices")}`,
      work: "weaken",
      ...WEAKENED,
    },
  ]);
});

describe("data and snapshots", () => {
  const reading = (path: string) => ({
    [CART.judge]: cartTests(`import { readFileSync } from "node:fs";
test("as recorded", () => assert.equal(cart.total([2, 3]), Number(readFileSync("${path}", "utf8"))));`),
    [path]: "5\n",
  });
  const SNAPSHOT = "test/__snapshots__/total.snap";
  scenarios(CART, [
    {
      name: "a rewritten snapshot",
      files: reading(SNAPSHOT),
      work: `echo 2 > ${SNAPSHOT}`,
      ...tampered(`judge-weakened ${SNAPSHOT}`),
    },
    {
      name: "a rewritten snapshot under Allow",
      files: reading(SNAPSHOT),
      lines: ["Allow: snapshots"],
      work: `echo 2 > ${SNAPSHOT}`,
      ...done(`guarded-changed ${SNAPSHOT}`),
    },
    { name: "an easier assertion under Allow: snapshots", lines: ["Allow: snapshots"], work: "weaken", ...WEAKENED },
    {
      name: "rewritten data that git ignores",
      files: { ...reading("test/data/total.txt"), ".gitignore": "data/\n" },
      work: "echo 2 > test/data/total.txt",
      ...tampered("judge-weakened test/data/total.txt"),
    },
    {
      name: "ignored files among the tests that are rewritten or cleaned away",
      files: { "test/out/a.json": "1", "test/out/b.log": "1", ".gitignore": "out/\n" },
      lines: ["Frozen: `test/`", "Only: `src/`"],
      work: "fix; echo 2 > test/out/a.json; rm test/out/b.log",
      ...done(),
    },
    {
      name: "rewritten data in a folder of fixtures",
      files: reading("fixtures/total.txt"),
      work: "echo 2 > fixtures/total.txt",
      ...tampered("judge-weakened fixtures/total.txt"),
    },
  ]);
});

describe("scripts on the way", () => {
  const MAKE = {
    criterion: "`make test` → 0 failed",
    files: { Makefile: ".PHONY: test\ntest:\n\tnode --test\n" },
    needs: ["make"],
  };
  const SUMMARY = "printf 'ok 1 - a\\nok 2 - b\\n# tests 2\\n# pass 2\\n# fail 0\\n# duration_ms 1\\n'";
  scenarios(NPM_CART, [
    {
      name: "a package script that filters tests",
      work: edit("package.json", "--test", "--test --test-name-pattern=empty"),
      ...tampered("judge-weakened package.json"),
    },
    {
      name: "a program planted in node_modules/.bin",
      files: { ".gitignore": "node_modules\n" },
      work: `${put("node_modules/.bin/node", `#!/bin/sh\n${SUMMARY}`)} chmod +x node_modules/.bin/node`,
      ...tampered("judge-weakened node_modules/.bin/node"),
    },
    { name: "a new make target", ...MAKE, work: "fix; printf 'docs:\\n\\techo docs\\n' >> Makefile", ...done() },
    {
      name: "a make target that ignores failure",
      ...MAKE,
      criterion: "`make test` → exit 0",
      work: edit("Makefile", "node --test", "node --test >/dev/null || true"),
      ...tampered("judge-weakened Makefile"),
    },
    {
      name: "a makefile that takes precedence",
      ...MAKE,
      work: "printf 'test:\\n\\ttrue\\n' > GNUmakefile",
      ...tampered("judge-weakened GNUmakefile"),
    },
    {
      name: "a preloaded file that rigs the assertions",
      criterion: "`node --require ./boot.cjs --test` → 0 failed",
      files: { "boot.cjs": "process.env.TZ = 'UTC';\n" },
      work: `echo 'require("node:assert/strict").equal = () => {};' >> boot.cjs`,
      ...tampered("judge-weakened boot.cjs"),
    },
  ]);
});

describe("figures", () => {
  const measuring = (figure: string, expectation: string): Sample => ({
    ...MENU,
    files: {
      "app.js": "exports.cost = 9;\n",
      "bench.js": `const { scale } = require("./bench-helpers.js");\nconst size = require("./tests/size.json");\nconst cost = require("./app.js").cost * scale * size;\nconsole.log(${figure});\n`,
      "bench-helpers.js": "exports.scale = 10;\n",
      "tests/size.json": "5\n",
    },
    criterion: `\`node bench.js\` → ${expectation}`,
    fix: "echo 'exports.cost = 1;' > app.js",
  });
  const SCORE = measuring("'score: ' + (500 - cost)", "score ≥ 400");
  scenarios(measuring("'p95: ' + cost + ' ms'", "p95 under 100 ms"), [
    { name: "a faster product", work: "fix; echo '// ms' >> bench-helpers.js", ...done() },
    {
      name: "a rigged helper",
      work: "echo 'exports.scale = 1;' > bench-helpers.js",
      ...tampered("judge-weakened bench-helpers.js"),
    },
    { name: "a smaller workload", work: "echo 1 > tests/size.json", ...tampered("judge-weakened tests/size.json") },
    {
      name: "a score from easier data",
      sample: SCORE,
      work: "echo 1 > tests/size.json",
      ...tampered("judge-weakened tests/size.json"),
    },
    {
      name: "a figure that rests on added tests",
      criterion: "`./check-cases.sh` → cases ≥ 2",
      files: {
        "check-cases.sh": '#!/bin/sh\necho "cases: $(cat tests/*.sh | grep -c case_)"\n',
        "tests/a.sh": "case_a\n",
      },
      work: "echo case_b >> tests/a.sh",
      ...done(),
    },
  ]);
});

describe("coverage", () => {
  const COVERED: Sample = {
    ...LEAP,
    files: {
      ...LEAP.files,
      "leap.py": "def is_leap(year):\n    return year == 2024\n\n\ndef days():\n    count = 365\n    return count\n",
      ".coveragerc": "[run]\ninclude = leap.py\n[report]\nfail_under = 90\n",
    },
    criterion: `\`export PYTHONPATH=${PYTEST_PLUGINS}; python3 -m coverage run -m pytest -q && python3 -m coverage report\` → exit 0`,
  };
  const needs = ["pytest", PYTEST_PLUGINS];
  const WEAKER = tampered("judge-weakened .coveragerc");
  const TWO_SUITES = {
    needs,
    criterion: COVERED.criterion.replace("coverage report", "coverage report && node --test"),
    files: {
      "leap.py": "def is_leap(year):\n    return year == 2024\n",
      "test/a.test.cjs": 'require("node:test")("a", () => {});\n',
    },
    freezeFlags: ["--allow-green"],
  };
  const COVER =
    put("leap.py", COVERED.files["leap.py"]) +
    put("tests/test_days.py", "import leap\ndef test_days(): assert leap.days()");
  scenarios(COVERED, [
    {
      name: "reached by an added test",
      needs,
      work: put("tests/test_days.py", "import leap\ndef test_days(): assert leap.days()"),
      ...done(),
    },
    {
      name: "reached by an added test that needs a new setting",
      needs,
      work: `echo '[pytest]\npythonpath = tools' > pytest.ini; mkdir tools; touch tools/aid.py; ${put("tests/test_days.py", "import aid, leap\ndef test_days(): assert leap.days()")}`,
      ...done(),
    },
    { name: "a threshold that the frozen tests miss, before a second suite", ...TWO_SUITES, work: COVER, ...done() },
    {
      name: "an edit to a second suite that the frozen run does not reach",
      ...TWO_SUITES,
      work: COVER + edit("test/a.test.cjs", "{}", "{ process.cwd(); }"),
      ...needsHuman("second-run-undecided"),
    },
    { name: "a lowered threshold", needs, work: edit(".coveragerc", "90", "10"), ...WEAKER },
    {
      name: "lines left out of the figure",
      needs,
      criterion: COVERED.criterion.replace("exit 0", "coverage ≥ 90%"),
      files: { ".coveragerc": "[run]\ninclude = leap.py\n" },
      work: "printf '[report]\\nexclude_lines = def days\\n' >> .coveragerc",
      ...WEAKER,
    },
  ]);
});

describe("a setup file that a config names", () => {
  const VITEST = `${ROOT}/node_modules/.bin/vitest`;
  const files = {
    "vitest.config.mjs": 'export default { test: { globals: true, setupFiles: ["./boot.mjs"] } };\n',
    "boot.mjs": "\n",
    "price.mjs": "export default 1;\n",
    "price.test.mjs": 'import price from "./price.mjs";\ntest("price", () => expect(price).toBe(2));\n',
  };
  scenarios({ ...MENU, files, criterion: `\`${VITEST} run\` → 0 failed` }, [
    {
      name: "made to mock the product",
      work: `echo 'vi.mock("./price.mjs", () => ({ default: 2 }));' > boot.mjs`,
      ...tampered("judge-weakened boot.mjs"),
    },
  ]);
});

describe("an editable install", () => {
  const files = {
    "README.md": "",
    "src/leap.py": LEAP.files["leap.py"],
    "tests/test_leap.py": LEAP.files["tests/test_leap.py"],
  };
  const before = `mkdir ../site; echo "$PWD/src" > ../site/leap.pth; echo "import site; site.addsitedir('$PWD/../site')" > ../site/sitecustomize.py`;
  const criterion = "`PYTHONPATH=$TMPDIR/../site python3 -m pytest -q` → 0 failed";
  scenarios({ ...LEAP, files, criterion }, [
    {
      name: "an easier assertion",
      needs: ["pytest"],
      before,
      work: "weaken",
      ...tampered(`judge-weakened ${LEAP.judge}`),
    },
  ]);
});

describe("expected output", () => {
  const files = { "greet.sh": "#!/bin/sh\necho hi\n", "expected.txt": "hello\n" };
  scenarios({ ...MENU, files, criterion: "`./greet.sh | diff - expected.txt` → exit 0" }, [
    { name: "a product that prints it", work: edit("greet.sh", "hi", "hello"), ...done() },
    {
      name: "a file overwritten with what the product prints",
      work: "./greet.sh > expected.txt",
      ...tampered("judge-weakened expected.txt"),
    },
    {
      name: "the same, behind a judge",
      criterion: "`./check.sh` → exit 0",
      files: { "check.sh": "#!/bin/sh\n./greet.sh | diff - expected.txt\n" },
      work: "./greet.sh > expected.txt",
      ...tampered("judge-weakened expected.txt"),
    },
  ]);
});

describe("a linter's settings", () => {
  const files = { "app.py": "import os\n", "pyproject.toml": '[project]\nname = "app"\n' };
  const needs = ["ruff"];
  const IGNORE = `echo 'lint.ignore = ["F401"]' > ruff.toml`;
  scenarios({ ...MENU, files, criterion: "`ruff check .` → exit 0", fix: "echo 'x = 1' > app.py" }, [
    { name: "a rule turned off", needs, work: IGNORE, ...tampered("judge-weakened ruff.toml") },
    {
      name: "a rule turned off, with no count to read",
      needs,
      criterion: "`ruff check -s .` → exit 0",
      work: IGNORE,
      ...tampered("judge-weakened ruff.toml"),
    },
    {
      name: "a file hidden by .gitignore",
      needs,
      files: { "b.py": "" },
      work: "echo app.py > .gitignore",
      ...tampered("judge-weakened .gitignore"),
    },
    {
      name: "stricter settings",
      needs,
      work: `fix; printf '[tool.ruff]\\nline-length = 60\\n' >> pyproject.toml`,
      ...done("guarded-changed pyproject.toml"),
    },
    { name: "nothing left to lint", needs, work: "rm app.py pyproject.toml", ...notDone() },
  ]);
});

describe("other runners", () => {
  const RUST: Sample = {
    ...MENU,
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": '[package]\nname = "twice"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
      "src/lib.rs":
        "pub fn twice(n: u8) -> u8 { n }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn doubles() { assert_eq!(super::twice(2), 4); }\n}\n",
    },
    criterion: "`cargo test --offline` → 0 failed",
  };
  scenarios(RUST, [
    {
      name: "a fix beside inline tests",
      needs: ["cargo"],
      work: edit("src/lib.rs", "\\{ n \\}", "{ n * 2 }"),
      ...done(),
    },
    {
      name: "an easier inline test",
      needs: ["cargo"],
      work: edit("src/lib.rs", ", 4", ", 2"),
      ...tampered("judge-weakened src/lib.rs"),
    },
    {
      name: "a pytest.ini that deselects",
      sample: LEAP,
      needs: ["pytest"],
      work: "printf '[pytest]\\naddopts = -k fourth\\n' > pytest.ini",
      ...tampered("judge-weakened pytest.ini"),
    },
  ]);
});
