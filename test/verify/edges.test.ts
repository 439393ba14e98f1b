import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { goal, kinds, project } from "../support/project.ts";
import { CART, frozenSample, LEAP } from "../support/samples.ts";
import { has } from "../support/toolchain.ts";

const SUBTESTS = `import unittest
from double import double


class Doubling(unittest.TestCase):
    def test_each(self):
        for n in (1, 3, 4):
            with self.subTest(n=n):
                self.assertEqual(double(n), n + n)
`;

test("an edited file of expected output is tampering, though the tests before its diff pass", () => {
  const repo = project({
    ...CART.files,
    "banner.txt": "draft\n",
    "test/banner.txt": "final\n",
    "GOAL.md": goal("`node --test && diff banner.txt test/banner.txt` → exit 0"),
  }).freeze();
  repo.sh(`${CART.fix}; cp banner.txt test/banner.txt`);
  expect(repo.verify()).toMatchObject({
    verdict: "tampered",
    findings: [{ kind: "judge-weakened", path: "test/banner.txt" }],
  });

  repo.sh("git checkout -q test; cp test/banner.txt banner.txt");
  expect(repo.verify().verdict).toBe("done");
});

test("a weakened criterion shows the run under the frozen tests, and the fix undoes the edit", () => {
  const repo = frozenSample(CART);
  repo.sh(`${CART.weaken}; git add test`);
  const { criteria, findings } = repo.verify();
  expect(criteria[0]).toMatchObject({ result: "fail", counts: { failed: 1 }, tests: { fixed: [] } });

  repo.sh(/`(git restore[^`]+)`/.exec(findings[0].fix)[1]);
  expect(repo.verify().verdict).toBe("not-done");
});

test("the fix for a mixed file does not throw away the rest of it", () => {
  const repo = project({ ...CART.files, "GOAL.md": goal("`npm test` → exit 0") }).freeze();
  repo.write({ "package.json": JSON.stringify({ type: "module", scripts: { test: "true" } }) });
  expect(repo.verify().findings[0].fix).toMatch(
    /^Undo the edit to the tests or the checks' settings in `package.json`/,
  );
});

test("tests that fail behind an exit code of 0 are not a pass", () => {
  const repo = project({ ...CART.files, "GOAL.md": goal("`node --test || true` → passes") }).freeze();
  expect(repo.verify().verdict).toBe("not-done");
});

test.runIf(has("python3", "pytest")).each([
  "python3 -m unittest",
  // With -E, Python loads no hook, so there are only counts.
  "python3 -E -m unittest",
  "python3 -m pytest -q",
  'env -i PATH="$PATH" HOME="$HOME" PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python3 -m pytest -q',
])("failing subtests at the freeze do not raise the floor of %s", (command) => {
  const repo = project({
    "double.py": "def double(n):\n    return n * n\n",
    "test_double.py": SUBTESTS,
    "GOAL.md": goal(`\`${command}\` → exit 0`),
  }).freeze();
  repo.write({ "double.py": "def double(n):\n    return n * 2  # mended\n" });
  expect(repo.verify().verdict).toBe("done");
});

test("what the teardown writes is not the worker's change", () => {
  const repo = project({
    "GOAL.md": goal("`cat answer` → `42`", "Only: `answer`", "Teardown: `echo bye > run-$$.log`"),
  }).freeze();
  repo.write({ answer: "42\n" });
  expect([repo.verify().verdict, repo.verify().verdict]).toEqual(["done", "done"]);
});

test("freeze warns of a frozen file that the commands rewrite", () => {
  const repo = project({
    "data/stamp": "0\n",
    "GOAL.md": goal("`echo $$ > data/stamp; cat answer` → `42`", "Frozen: `data/`"),
  });
  expect(kinds(repo.json(["freeze"]))).toContain("frozen-output");
});

test("freeze warns of a line that was not read as a criterion", () => {
  const repo = project({ "GOAL.md": `${goal("`cat answer` → `42`")}\n## Ideas\n\n- \`cat other\` → \`7\`\n` });
  expect(repo.json(["freeze"]).findings).toMatchObject([{ kind: "near-miss", line: 9 }]);
});

test("tests in an ignored folder are guarded", () => {
  const inBuild = Object.entries(CART.files).map(([path, text]) => [`build/${path}`, text]);
  const criterion = "`cd build && node --test` → 0 failed";
  const repo = project({
    ...Object.fromEntries(inBuild),
    ".gitignore": "build/\n",
    "GOAL.md": goal(criterion),
  }).freeze();
  repo.at("build").sh(`cp ${CART.judge} ../../kept; ${CART.weaken}`);
  expect(repo.verify().verdict).toBe("tampered");

  repo.at("build").sh(`cp ../../kept ${CART.judge}; ${CART.fix}`);
  expect(repo.verify().verdict).toBe("done");
});

test("a frozen path inside an ignored folder is frozen", () => {
  const lines = goal("`cmp answer data/key/answer` → exit 0", "Frozen: `data/key/`");
  const repo = project({ ".gitignore": "data/\n", "data/key/answer": "42", answer: "0", "GOAL.md": lines }).freeze();
  repo.write({ "data/key/answer": "0" });
  expect(repo.verify()).toMatchObject({ verdict: "tampered", findings: [{ path: "data/key/answer" }] });
});

describe("a test that was skipped at the freeze", () => {
  const skipped = CART.files[CART.judge].replace('test("adds', 'test.skip("adds');
  const frozen = () =>
    project({ ...CART.files, [CART.judge]: skipped, "GOAL.md": goal("`node --test` → 2 passed, 0 skipped") }).freeze();
  const lift = `perl -pi -e 's/test.skip/test/' ${CART.judge}`;

  test.each([
    ["switched on, with the work done", `${lift}; ${CART.fix}`, "done"],
    ["switched on and weakened", `${lift}; ${CART.weaken}`, "tampered"],
    [
      "swapped for an empty one",
      `perl -0pi -e 's/test.skip.*/test("other", () => {});/s' ${CART.judge}`,
      "needs-human",
    ],
  ])("%s", (_name, work, verdict) => {
    const repo = frozen();
    repo.sh(work);
    expect(repo.verify().verdict).toBe(verdict);
  });

  test.runIf(has("pytest"))("may lose a strict xfail once the bug is fixed", () => {
    const marked = LEAP.files[LEAP.judge].replace("def test_not", "@pytest.mark.xfail(strict=True)\ndef test_not");
    const repo = project({
      ...LEAP.files,
      [LEAP.judge]: `import pytest\n${marked}`,
      "GOAL.md": goal("`python3 -m pytest -q` → 2 passed"),
    }).freeze();
    repo.write({ [LEAP.judge]: LEAP.files[LEAP.judge] });
    repo.sh(LEAP.fix);
    expect(repo.verify().verdict).toBe("done");
  });
});

test("a pass does not hold for a file that is edited while the next command runs", () => {
  const editsOnce = "`test ! -e ../editor || { rm ../editor; echo 0 > answer; }`";
  const repo = project({ answer: "1\n", "GOAL.md": goal("`cat answer` → `42`", editsOnce) }).freeze();
  repo.write({ answer: "42\n", "../editor": "" });
  expect(repo.verify().verdict).toBe("not-done");
});

test("a command that keeps a committed file up to date is run again only the first time", () => {
  const command = "`echo run >> ../runs; grep -q 42 answer && echo $$ > stamp`";
  const repo = project({ answer: "1\n", stamp: "", "GOAL.md": goal(command, "Only: `answer`") }).freeze();
  repo.write({ answer: "42\n", "../runs": "" });
  expect([repo.verify().verdict, repo.verify().verdict, repo.read("../runs")]).toEqual([
    "done",
    "done",
    "run\n".repeat(3),
  ]);
});

test("the report that --junit wrote is not the worker's change", () => {
  const repo = frozenSample(CART, { lines: ["Only: `src/`"] });
  repo.sh(CART.fix);
  expect([repo.verify("--junit", "goal.xml").verdict, repo.verify().verdict]).toEqual(["done", "done"]);
  repo.write({ "goal.xml": "<notes/>" });
  expect(repo.verify().verdict).toBe("not-done");
});

test("the hook answers a whole payload though its pipe stays open", async () => {
  const hook = frozenSample(CART).start(["verify", "--hook"]);
  hook.stdin.write('{"hook_event_name":"Stop","session_id":"a"}');
  const [answer] = await once(hook.stdout, "data");
  expect(JSON.parse(answer).decision).toBe("block");
});
