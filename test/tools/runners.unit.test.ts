import { expect, test } from "vitest";
import { importMap } from "../../src/tools/enabling.ts";
import { folderAt } from "../../src/tools/folder.ts";
import { RUNNERS, runnersOn } from "../../src/tools/index.ts";
import { traceRoute } from "../../src/tools/tasks/trace.ts";
import { memoryFiles } from "../shell/memory-files.ts";

const RAKEFILE = 'require "rake/testtask"\nRake::TestTask.new { |task| task.pattern = "test/*_test.rb" }\n';

test.each([
  [{ "playwright.config.ts": "" }, "playwright"],
  [{ "package.json": '{ "devDependencies": { "ava": "6" } }' }, "ava"],
  [{ "cypress.config.js": "" }, "cypress"],
  [{ "deno.json": "{}", "sum_test.ts": "" }, "deno test, deno lint"],
  [{ "Cargo.toml": "", ".config/nextest.toml": "" }, "nextest"],
  [{ "test/sum_test.rb": "" }, "minitest"],
  [{ "test/sum_test.rb": "", Gemfile: "", Rakefile: RAKEFILE }, "minitest"],
  [{ "test/sum_test.rb": "", "bin/rails": "#!/usr/bin/env ruby\n" }, "minitest"],
  [{ "playwright.config.ts": "", "package.json": '{ "scripts": { "test": "jest" } }' }, ""],
])("what is detected in %j calls: %s", (tree, wanted) => {
  const files = memoryFiles(tree);
  const commands = RUNNERS.flatMap(({ detect }) => detect?.(folderAt(files, ".")) ?? []);
  const called = commands.flatMap((command) => runnersOn(traceRoute(command, ".", files)));
  expect(called.map(({ name }) => name).join(", ")).toBe(wanted);
});

test.each([
  ["zod", "npm:zod@4", true],
  ["@std/assert", "jsr:@std/assert@2", true],
  ["@/", "./src/", true],
  ["@std/assert", "./quiet.ts", false],
  ["./sum.ts", "./other.ts", false],
  ["sum", "./tests/sum.ts", false],
  ["sum", "./fake-sum.ts", false],
])("an import map may lead %s to %s: %s", (key, target, isKept) => {
  const frozen = { "@std/assert": "jsr:@std/assert@1" };
  expect(importMap(frozen, { ...frozen, [key]: target }) !== frozen).toBe(isKept);
});
