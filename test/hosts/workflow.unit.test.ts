import fc from "fast-check";
import { expect, test } from "vitest";
import { WORKFLOW_FILE, workflowEntry } from "../../src/hosts/entries/workflow.ts";
import { isOnlyInstallChange } from "../../src/hosts/installed.ts";
import { workflowProblem } from "../../src/hosts/workflow/problem.ts";
import { describeProject } from "../../src/hosts/workflow/project.ts";
import { STACKS } from "../../src/hosts/workflow/stacks.ts";
import { workflowText } from "../../src/hosts/workflow/text.ts";

const EMPTY = describeProject([], null);
const PACKAGES = "node_modules/.bin";

test.each([
  ["README.md", {}],
  ["web/package.json package.json api/requirements-dev.txt", { node: ".", python: "api" }],
  ["tests/test_a.py", { python: "." }],
  ["go.mod testdata/package.json examples/a/Cargo.toml a/b/c/Gemfile", { go: "." }],
  ["$(id)/go.mod", {}],
])("%s needs %j", (paths, folders) => {
  expect(describeProject(paths.split(" "), "a: b")).toEqual({ defaultBranch: "main", folders });
});

test("any workflow that install writes is its own, until it is edited", () => {
  const folders = fc.dictionary(fc.constantFrom(...STACKS.map(({ name }) => name)), fc.constantFrom(".", "a", "a/b"));
  const bins = fc.constantFrom(null, ".goalcheck", PACKAGES, `web/${PACKAGES}`);
  const check = (bin, project) => {
    const text = workflowEntry.add(null, { bin, project, deadlineSeconds: 570 });
    expect(isOnlyInstallChange(WORKFLOW_FILE, null, text)).toBe(true);
    expect(isOnlyInstallChange(WORKFLOW_FILE, null, text.replace('"$base"\n', '"$base" || true\n'))).toBe(false);
  };
  const projects = fc.record({ defaultBranch: fc.constantFrom("main", "release/1"), folders });
  fc.assert(fc.property(bins, projects, check), { seed: 1, numRuns: 50 });
});

const needs = (source: string) => ({ "package.json": JSON.stringify({ devDependencies: { goalcheck: source } }) });
const withStep = (run: string) => workflowText(null, EMPTY).replace("      # Set up", `      - run: ${run}\n$&`);

test.each([
  ["a vendored copy", workflowText(".goalcheck", EMPTY), { ".goalcheck/goalcheck": "" }, null],
  ["a copy that git lacks", workflowText(".goalcheck", EMPTY), {}, "has no goalcheck"],
  ["other set-up", withStep("make deps"), {}, "has no goalcheck"],
  ["the owner's own install", withStep("npm install -g ./goalcheck.tgz"), {}, null],
  ["a variable", withStep("npm install -g $PACKAGE # vars.GOALCHECK_PACKAGE"), {}, "fork"],
  ["a git dependency", workflowText(PACKAGES, EMPTY), needs("git+https://example.com/goalcheck.git"), null],
  ["a committed tarball", workflowText(PACKAGES, EMPTY), { ...needs("file:a.tgz"), "a.tgz": "" }, null],
  ["a tarball elsewhere", workflowText(PACKAGES, EMPTY), needs("file:../a.tgz"), "does not have"],
  ["a clone elsewhere", workflowText(PACKAGES, EMPTY), needs("git+file:///home/a"), "does not have"],
  ["a package that is not listed", workflowText(PACKAGES, EMPTY), { "package.json": "{}" }, "does not list"],
])("a workflow with %s", (_name, text, files, problem) => {
  const clone = { has: (path) => path in files, read: (path) => files[path] ?? null };
  expect(workflowProblem(text, clone)).toEqual(problem && expect.stringContaining(problem));
});
