import { expect, test } from "vitest";
import { listsDependencies, manifestOf } from "../../src/tools/index.ts";

test.each([
  ["package-lock.json", "package.json", true],
  ["pnpm-lock.yaml", "packages/a/package.json", true],
  ["[web]/yarn.lock", "[web]/package.json", true],
  ["web/yarn.lock", "package.json", false],
  ["Cargo.lock", "crates/a/Cargo.toml", true],
  ["uv.lock", "package.json", false],
  ["go.sum", "go.mod", true],
  ["go.sum", "tools/go.mod", false],
  ["Gemfile.lock", "a.gemspec", true],
])("%s follows %s: %s", (lock, manifest, follows) => expect(manifestOf(lock)?.(manifest)).toBe(follows));

test("any other file follows nothing", () => {
  expect(["package.json", "GOAL.lock.json", "my.lock"].map(manifestOf)).toEqual([null, null, null]);
});

test("manifests and lock files list dependencies", () => {
  const lists = ["web/package.json", "uv.lock", "requirements-dev.txt"];
  expect([...lists, "src/package.ts"].filter(listsDependencies)).toEqual(lists);
});
