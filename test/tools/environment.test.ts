import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Environment } from "../../src/run/types.ts";
import { cleanEnvironment, reuseInstalledBytecode } from "../../src/tools/index.ts";
import { has } from "../support/toolchain.ts";
import { route } from "./support.ts";

const clean = (base: Environment, scratch = "/scratch") => cleanEnvironment(base, { route: route(), scratch });

function folder(): string {
  const path = mkdtempSync(join(tmpdir(), "goalcheck-environment-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

test.each([
  "FORCE_COLOR",
  "CLAUDECODE",
  "NODE_TEST_CONTEXT",
  "UPDATE_SNAPSHOT",
  "GIT_DIR",
  "PYTEST_ADDOPTS",
  "MAKEFLAGS",
  "NODE_OPTIONS",
  "npm_lifecycle_event",
  "NPM_CONFIG_SCRIPT_SHELL",
])("%s is removed", (name) => expect(clean({ [name]: "1" })).not.toHaveProperty(name));

test("the owner's other settings stay", () => {
  const base = { PATH: "/bin", DATABASE_URL: "x", PYTHONPATH: "src", npm_config_registry: "x", GIT_AUTHOR_NAME: "x" };
  expect(clean({ ...base, CI: "" })).toMatchObject({ ...base, CI: "true", NO_COLOR: "1" });
});

test("only harmless options are kept", () => {
  const base = {
    NODE_OPTIONS: '--require "./a --no-warnings b.js" --max-old-space-size 4096 --test-only',
    GOFLAGS: "-skip=Tax -mod=vendor -count=0",
  };
  expect(clean(base)).toMatchObject({ NODE_OPTIONS: "--max-old-space-size=4096", GOFLAGS: "-count=1 -mod=vendor" });
});

test.runIf(has("python3"))("Python sees an edit that keeps size and mtime, while its libraries stay compiled", () => {
  const [root, cache] = [folder(), folder()];
  const base = { PATH: process.env.PATH, HOME: process.env.HOME, XDG_CACHE_HOME: cache };
  const run = (env: Environment) =>
    spawnSync("python3", ["-c", "import json, answer"], { cwd: root, env, encoding: "utf8" }).stdout.trim();
  const write = (answer: number) => {
    writeFileSync(join(root, "answer.py"), `print(${answer})`);
    utimesSync(join(root, "answer.py"), 1000, 1000);
  };
  const verify = () => {
    const scratch = folder();
    reuseInstalledBytecode(base, { root, scratch });
    return run(clean(base, scratch));
  };
  write(1);
  expect([run(base), verify()]).toEqual(["1", "1"]);
  write(2);
  expect([run(base), verify()]).toEqual(["1", "2"]);
  expect(readdirSync(cache, { recursive: true }).join("\n")).toMatch(/json.decoder\..*pyc/);
});
