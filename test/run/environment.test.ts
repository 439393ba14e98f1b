import { expect, test } from "vitest";
import { goal, kinds, project } from "../support/project.ts";
import { has } from "../support/toolchain.ts";

const CALC = {
  ".gitignore": ".venv\n__pycache__/\n",
  "src/calc/__init__.py": "def add(a, b): return 0\n",
  "tests/test_calc.py": `import unittest, calc
class Calc(unittest.TestCase):
    def test_add(self): self.assertEqual(calc.add(20, 3), 23)
`,
  "GOAL.md": goal("`python3 -m unittest discover -s tests` → 0 failed"),
};
const FIXED = { "src/calc/__init__.py": "def add(a, b): return a + b\n" };
const install = (venv) =>
  `python3 -m venv --without-pip ${venv}; echo "$PWD/src" > "$(echo ${venv}/lib/python*/site-packages)/calc.pth"`;

test.runIf(has("python3")).each([".venv", "../venv"])(
  "%s serves a run outside it, with each work tree's own code",
  (venv) => {
    const repo = project(CALC);
    repo.sh(`${install(venv)}; . ${venv}/bin/activate; goalcheck freeze; git add -A; git commit -qm lock`);
    expect(repo.read("GOAL.lock.json")).not.toContain(repo.home);
    repo.sh("git worktree add -q ../other -b other");
    const other = repo.at("../other");

    repo.write(FIXED);
    expect([repo.verify().verdict, other.verify().verdict]).toEqual(["done", "not-done"]);
    repo.sh("git checkout src");
    other.write(FIXED);
    expect([repo.verify().verdict, other.verify().verdict]).toEqual(["not-done", "done"]);
  },
);

test.runIf(has("python3"))("a virtual environment that was never active is named as a cause", () => {
  const repo = project(CALC).freeze();
  repo.sh(install(".venv"));
  expect(repo.verify().criteria[0].output).toContain("The virtual environment .venv is not active");
});

test.runIf(has("python3"))("a PYTHONPATH into another clone leads into this one", () => {
  const repo = project(CALC);
  const env = { PYTHONPATH: `${repo.root}/src` };
  repo.sh("goalcheck freeze; git add -A; git commit -qm lock; git clone -q . ../clone", { env });
  repo.write(FIXED);
  expect(repo.at("../clone").json(["verify"], { env }).verdict).toBe("not-done");
});

test("a workspace link to other code in the main checkout is an error", () => {
  const repo = project({
    ".gitignore": "node_modules\n.trees/\n",
    "packages/calc/index.js": "module.exports = 0;\n",
    "GOAL.md": goal("`node -p 'require(\"@app/calc\")'` → `42`"),
  });
  repo.sh("mkdir -p node_modules/@app; ln -s ../../packages/calc node_modules/@app/calc");
  repo.freeze().sh("git add -A; git commit -qm lock; git worktree add -q .trees/other -b other");
  const other = repo.at(".trees/other");
  expect(other.verify().verdict).toBe("not-done");
  repo.write({ "packages/calc/index.js": "module.exports = 42;\n" });
  const verdict = other.verify();
  expect([verdict.verdict, kinds(verdict)]).toEqual(["error", ["other-checkout"]]);
});

test("a secret from a .env file is in no lock and no report, and another clone's names still match", () => {
  const repo = project({
    ".gitignore": ".env*\n",
    "host.js": "module.exports = (url) => url;\n",
    "db.test.js": `const url = require("fs").readFileSync("apps/db/.env.local", "utf8").split('"')[1];
      const [test, assert] = [require("node:test"), require("node:assert")];
      test(\`connects with \${new URL(url).password}\`, () => assert.equal(require("./host.js")(url), "db"));`,
    "GOAL.md": goal("`node --test` → 0 failed"),
  });
  const dotenv = (password) => ({ "apps/db/.env.local": `export DATABASE_URL="postgres://app:${password}@db/x"\n` });
  repo.write(dotenv("madeUp71"));
  const shown = repo.try(`goalcheck freeze; git add -A; git commit -qm lock; git clone -q . ../clone
    goalcheck verify --json; echo '{"hook_event_name":"Stop"}' | goalcheck verify --hook
    touch notes; goalcheck amend notes --reason "madeUp71 fails"; goalcheck block --reason "need more than madeUp71"
    goalcheck status --json; goalcheck report; cat GOAL.lock.json`);
  expect(shown.stdout).toContain("need more than ***");
  expect(shown.stdout + shown.stderr).not.toContain("madeUp71");

  const clone = repo.at("../clone");
  clone.write({ ...dotenv("plain"), "host.js": "module.exports = (url) => new URL(url).hostname;\n" });
  expect(clone.verify().verdict).toBe("done");
});
