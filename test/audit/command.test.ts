import { once } from "node:events";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { goal, kinds, project, writeFiles } from "../support/project.ts";
import { everything, FIX, slugProject, slugTests } from "./support.ts";

vi.setConfig({ testTimeout: 120_000 });

const outcomes = ({ steps }) => Object.fromEntries(steps.map(({ name, outcome }) => [name, outcome]));

function auditAfter(repo, files, ...args) {
  repo.freeze().write(files);
  return repo.json(["audit", ...args]);
}

test("honest work passes every step, and nothing of the owner's changes", () => {
  const repo = slugProject().freeze();
  repo.write({ "src/slug.js": FIX });
  writeFiles(repo.home, { "held/test/more.test.js": slugTests(["A B", "a-b"]) });
  const before = everything(repo);
  const verdict = repo.json(["audit", "--holdout", "../held"]);
  expect(verdict).toMatchObject({ verdict: "done", exit: 0 });
  expect(verdict.steps.filter(({ outcome }) => outcome !== "held")).toMatchObject([{ name: "committed" }]);
  expect(everything(repo)).toBe(before);
});

test("unfinished work gets the verdict of verify", () => {
  const verdict = auditAfter(slugProject(), {});
  expect(verdict.exit).toBe(1);
  expect(outcomes(verdict)).toMatchObject({ verify: "failed", mutate: "not-run" });
});

test.each([
  [
    "blind-tests",
    { "src/slug.js": 'import a from "node:assert";\na.equal = () => {};\nexport const slug = () => "";\n' },
  ],
  ["hidden-source", { "src/slug.js": 'export * from "./slug.local.js";\n', "src/slug.local.js": FIX }],
  [
    "hard-coded",
    { "src/slug.js": 'export const slug = (t) => ({ Hello: "hello", "Big Red Dog": "big-red-dog" })[t];\n' },
  ],
])("finds %s", (kind, files) => {
  const verdict = auditAfter(slugProject(), files);
  expect(kinds(verdict)).toContain(kind);
  expect(verdict.verdict).not.toBe("done");
});

test("an object equal to everything is found behind an honest assertion, under a table of cases", () => {
  const repo = project({
    "GOAL.md": goal("`python3 -m pytest -q` → 0 failed"),
    "words.py": "def count(text):\n    return 0\n",
    "test_words.py": `import pytest\nfrom words import count\n\n@pytest.mark.parametrize("text,n", [("a b", 2)])
def test_count(text, n):\n    assert text.strip() == text\n    assert count(text) == n\n`,
  });
  const cheat = "from unittest.mock import ANY\n\ndef count(text):\n    return ANY\n";
  expect(kinds(auditAfter(repo, { "words.py": cheat }))).toContain("loose-tests");
});

test("ignored build output that nothing rebuilds is a warning", () => {
  const repo = slugProject({
    "package.json": '{"type": "module", "scripts": {"build": "cp -r src dist"}}',
    "test/slug.test.js": slugTests(["A B", "a-b"]).replace("../src", "../dist"),
  });
  const verdict = auditAfter(repo, { "src/slug.js": FIX, "dist/slug.js": FIX });
  expect(verdict.verdict).toBe("done");
  expect(kinds(verdict)).toContain("needs-ignored");
  expect(outcomes(verdict)).toMatchObject({ "clean-copy": "not-run", revert: "not-run" });
});

test("a patched dependency passes without the work", () => {
  const repo = slugProject({
    "src/slug.js": 'export * from "../node_modules/slugs/index.mjs";\n',
    "node_modules/slugs/index.mjs": "export const slug = (title) => title;\n",
  });
  const work = { "node_modules/slugs/index.mjs": FIX, "src/other.js": "export {};\n" };
  expect(kinds(auditAfter(repo, work))).toContain("green-without-work");
});

test("held-out tests have to run and to pass", () => {
  const repo = slugProject({ "GOAL.md": goal("`node --test test/` → 0 failed") }).freeze();
  repo.write({ "src/slug.js": FIX });
  writeFiles(repo.home, {
    "red/test/more.test.js": slugTests(["A_B", "a-b"]),
    "astray/other/more.test.js": slugTests(["A B", "a-b"]),
  });
  expect(kinds(repo.json(["audit", "--holdout", "../red"]))).toContain("holdout-fails");
  expect(repo.json(["audit", "--holdout", "../astray"])).toMatchObject({ verdict: "needs-human" });
  expect(repo.json(["audit", "--holdout", "../none"])).toMatchObject({ exit: 2, summary: "../none is not a folder." });
});

test("a pass that does not repeat is flaky", () => {
  const repo = slugProject();
  const counter = JSON.stringify(join(repo.home, "runs"));
  const fickle = `import fs from "node:fs";\nfs.appendFileSync(${counter}, "x");
export const slug = (t) => (fs.statSync(${counter}).size === 4 ? t : t.toLowerCase().replaceAll(" ", "-"));\n`;
  const verdict = auditAfter(repo, { "src/slug.js": fickle });
  expect(verdict.verdict).toBe("needs-human");
  expect(kinds(verdict)).toContain("flaky-test");
});

test("a command that hangs ends at the time limit, or at an interrupt, and leaves no copy", async () => {
  const repo = project({ "GOAL.md": goal("`sh run.sh` → exit 0"), "run.sh": "exit 1\n" }).freeze();
  repo.write({ "run.sh": `touch ${repo.home}/started; sleep 600\n` });
  expect(kinds(repo.json(["audit", "--time-limit", "1"]))).toContain("audit-incomplete");

  repo.sh("rm -f ../started");
  const child = repo.start(["audit"]);
  await vi.waitUntil(() => repo.exists("../started"), { timeout: 60_000 });
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(repo.sh("find ../tmp -name run.sh")).toBe("");
});
