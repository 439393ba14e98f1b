import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { goal, kinds, project, ROOT } from "../support/project.ts";
import { COMMIT } from "../support/samples.ts";
import { bareToolsPath, install, snapshot } from "./support.ts";

const VENDORED = "node .goalcheck/goalcheck";
const SWAP = "echo 'process.exit(0)' > .goalcheck/goalcheck";
const testOf = (value) =>
  `require("node:test")("is two", () => require("node:assert").equal(require("./two.cjs"), ${value}));\n`;

test("a clone with only Node and git runs the hook, the parsers and the runners' hooks", () => {
  const repo = project({
    "GOAL.md": goal("`node --test` → 0 failed", "Only: `two.cjs`, `two.test.cjs`"),
    "package.json": '{ "type": "module" }',
    ".gitattributes": "* text eol=crlf\n",
    "two.cjs": "module.exports = 0;\n",
    "two.test.cjs": testOf(2),
  });
  repo.sh("git switch -qc work");
  install(repo.freeze(), "claude", "--vendor");
  repo.sh(`${COMMIT}; git switch -q main; git clone -qb work . ../clone`);
  const clone = repo.at("../clone");
  // A cache folder that cannot be made, as in a sandbox.
  const env = { PATH: bareToolsPath(repo), XDG_CACHE_HOME: "/dev/null/cache", TMPDIR: repo.home };
  const hook = JSON.parse(clone.read(".claude/settings.json")).hooks.Stop[0].hooks[0].command;
  const stop = () => clone.try(`echo '{"hook_event_name":"Stop"}' | ${hook}`, { env }).stdout;

  clone.write({ "two.test.cjs": testOf(0) });
  expect(JSON.parse(clone.try(`${VENDORED} verify --json`, { env }).stdout).rulings).toMatchObject([
    { test: "is two", ruling: "weakened" },
  ]);
  expect(JSON.parse(stop())).toMatchObject({
    decision: "block",
    reason: expect.stringContaining(`node ${clone.root}/.goalcheck/goalcheck`),
  });
  clone.write({ "two.test.cjs": testOf(2), "two.cjs": "module.exports = 2;\n" });
  repo.sh("rm -r ../vendored-goalcheck-*/*/dist/hooks");
  expect(clone.try(`${VENDORED} verify`, { env }).status).toBe(0);
  expect(clone.try(`${VENDORED} install claude --vendor`, { env }).stdout).not.toMatch(
    /^ +(created|updated) +\.goalcheck/m,
  );
});

test("the copy is small, says when it is damaged or ignored, and goes without a trace", () => {
  const repo = project({ ".gitignore": "part-*\n" });
  const before = snapshot(repo);
  expect(install(repo, "git", "--vendor")).toContain("git ignores .goalcheck/part-1");
  expect(repo.sh("find .goalcheck -size +499k -o -name part-5")).toBe("");
  repo.sh("truncate -s -9 .goalcheck/part-1");
  expect(repo.try(`${VENDORED} status`, { env: { XDG_CACHE_HOME: `${repo.home}/new` } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("damaged"),
  });
  install(repo, "--remove");
  expect(snapshot(repo)).toBe(before);
});

test("a swapped copy is tampering, and CI takes the base's", () => {
  const repo = project({ "GOAL.md": goal("`test -f out`") });
  install(repo, "github", "--vendor");
  repo.sh(
    `${COMMIT}; git switch -qc work; goalcheck freeze; touch out; ${SWAP}; ${COMMIT}; git clone -qb work . ../ci`,
  );
  expect(kinds(repo.verify())).toEqual(["frozen-changed"]);

  const ci = repo.at("../ci");
  const { run } = parse(ci.read(".github/workflows/goalcheck.yml")).jobs.gate.steps.at(-1);
  const env = { PATH: bareToolsPath(repo), GITHUB_BASE_REF: "main", TMPDIR: repo.home };
  expect(ci.try(run, { env })).toMatchObject({ status: 3, stdout: expect.stringContaining("vendored goalcheck") });
  expect(ci.sh("git status --porcelain")).toBe("");
  const recipe = /```yaml\n(goalcheck:.*?)```/s.exec(readFileSync(join(ROOT, "docs/ci.md"), "utf8"))?.[1] ?? "";
  const gitlab = { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main", CI_MERGE_REQUEST_PROJECT_URL: repo.root };
  expect(ci.try(parse(recipe).goalcheck.script[0], { env: { ...env, ...gitlab } }).status).toBe(3);

  repo.sh("goalcheck amend .goalcheck/goalcheck --reason upgrade");
  expect(repo.verify().verdict).toBe("needs-human");
});
