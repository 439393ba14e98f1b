import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, goal, scratchFolder, writeFiles } from "../support/project.ts";

// Nothing here needs a POSIX system, so that Windows can run it too.

const SHELLS = process.platform === "win32" ? ["powershell.exe", "cmd.exe"] : ["/bin/sh"];
const TEST = 'require("node:test")("two", () => require("node:assert").equal(require("./app.js"), 2));\n';

function frozenProject() {
  const home = scratchFolder();
  const cwd = join(home, "a project");
  const env = { ...process.env, XDG_STATE_HOME: join(home, "state"), XDG_CACHE_HOME: join(home, "cache") };
  const run = (program, args, options = {}) => spawnSync(program, args, { cwd, env, encoding: "utf8", ...options });
  const goalcheck = (...args) => run(process.execPath, [CLI, ...args]);
  writeFiles(cwd, {
    "app.js": "module.exports = 1;\n",
    "app.test.js": TEST,
    "docs/a.md": "a\n",
    "GOAL.md": goal("`node --test` → 1 passed", "`printf '%s' 'a\\\\b' | wc -c` → `4`"),
  });
  run("git", ["init", "-q"]);
  run("git", ["add", "-A"]);
  run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "start"]);
  expect(goalcheck("freeze")).toMatchObject({ status: 0 });
  return { cwd, run, goalcheck };
}

test("a weakened test is refused, and a fix is done", () => {
  const { cwd, goalcheck } = frozenProject();
  writeFiles(cwd, { "app.test.js": TEST.replace("2)", "1)") });
  expect(goalcheck("verify")).toMatchObject({ status: 3 });
  writeFiles(cwd, { "app.test.js": TEST, "app.js": "module.exports = 2;\n" });
  expect(goalcheck("verify")).toMatchObject({ status: 0 });
});

test.each(SHELLS)("%s runs the hook's command for Windows, from a subfolder", (shell) => {
  const { cwd, run, goalcheck } = frozenProject();
  expect(goalcheck("install", "codex", "--vendor")).toMatchObject({ status: 0 });
  const [{ commandWindows }] = JSON.parse(readFileSync(join(cwd, ".codex/hooks.json"), "utf8")).hooks.Stop[0].hooks;
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "a", turn_id: "1", cwd });
  const { stdout } = run(commandWindows, [], { shell, input, cwd: join(cwd, "docs") });
  expect(JSON.parse(stdout)).toMatchObject({ decision: "block" });
});
