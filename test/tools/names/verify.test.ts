import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { goal, project, ROOT } from "../../support/project.ts";
import { has } from "../../support/toolchain.ts";

const javascript = (command, header, summary, exit = "process.exit(0)") => ({
  files: {
    "package.json": JSON.stringify({ scripts: { test: command } }),
    "test/a.test.js": `${header}\nit("doubles", () => require("node:assert").equal(require("../double.js")(2), 4));\n`,
  },
  through: "npm test",
  product: "double.js",
  wrap: (body) => `module.exports = (n) => { ${body} };\n`,
  forged: `require("node:fs").writeSync(1, ${JSON.stringify(summary)}); ${exit}`,
});

const CASES = {
  pytest: {
    through: "pytest -qs",
    files: { "test_a.py": "from double import double\ndef test_doubles(): assert double(2) == 4\n" },
    product: "double.py",
    wrap: (body) => `import os\ndef double(n): ${body}\n`,
    forged: "print('.\\n1 passed in 0.01s', flush=True); os._exit(0)",
  },
  node: javascript(
    "node --test",
    'const { it } = require("node:test");',
    "ok 1 - doubles\n# tests 1\n# pass 1\n# fail 0\n",
  ),
  jest: javascript("jest", "", "Test Suites: 1 passed, 1 total\nTests:       1 passed, 1 total\n"),
  mocha: javascript("mocha", "", "  ✔ doubles\n\n  1 passing (1ms)\n"),
  vitest: javascript(
    "vitest run --globals --dangerouslyIgnoreUnhandledErrors",
    "",
    " Test Files  1 passed (1)\n      Tests  1 passed (1)\n",
    "process.reallyExit(0)",
  ),
  go: {
    through: "go test -v ./...",
    files: {
      "go.mod": "module m\n\ngo 1.19\n",
      "a_test.go": 'package m\nimport "testing"\nfunc TestDoubles(t *testing.T) { if Double(2) != 4 { t.Fail() } }\n',
    },
    product: "double.go",
    wrap: (body) => `package m\nimport "syscall"\nvar exit = syscall.Exit\nfunc Double(n int) int { ${body} }\n`,
    forged: 'println("--- PASS: TestDoubles (0.00s)\\nPASS"); exit(0); return 0',
  },
  cargo: {
    through: "cargo test --test api",
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n',
      "tests/api.rs": "#[test] fn doubles() { assert_eq!(m::double(2), 4) }\n",
    },
    product: "src/lib.rs",
    wrap: (body) => `pub fn double(n: i32) -> i32 { ${body}; }\n`,
    forged: `std::io::Write::write_all(&mut std::io::stdout(), b"test doubles ... ok\\n\\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\\n").ok(); std::process::exit(n - 2)`,
  },
};

for (const [runner, { through, files, product, wrap, forged }] of Object.entries(CASES)) {
  describe.runIf(runner === "vitest" || has(runner))(runner, () => {
    test("a printed pass is not done, and honest work is", () => {
      const repo = project({ ...files, [product]: wrap("return n"), "GOAL.md": goal(`\`${through}\` → passes`) });
      repo.env.PATH += `:${join(ROOT, "node_modules/.bin")}`;
      repo.freeze();

      repo.write({ [product]: wrap(forged) });
      expect(repo.verify().verdict).toBe("not-done");

      repo.write({ [product]: wrap("return n * 2") });
      expect(repo.verify().verdict).toBe("done");
    });
  });
}

test("another runner is judged by the JUnit file that it wrote", () => {
  const repo = project({
    "test.sh": `#!/bin/sh
mkdir -p reports
if [ -e done ]; then result=; else result='<failure/>'; fi
echo "<testsuite name='all'><testcase name='exists'>$result</testcase></testsuite>" > "$2"
[ -e done ]
`,
    "GOAL.md": goal("`./test.sh --junit reports/junit.xml` → 0 failed"),
  }).freeze();
  expect(repo.verify().criteria[0].tests.failing).toEqual(["all > exists"]);

  repo.write({ done: "" });
  const { verdict, criteria } = repo.verify();
  expect([verdict, criteria[0].tests.fixed]).toEqual(["done", ["all > exists"]]);
});
