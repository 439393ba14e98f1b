import { join } from "node:path";
import { expect, test } from "vitest";
import { goal, project, writeFiles } from "../support/project.ts";
import { has } from "../support/toolchain.ts";

const APP = { "app.sh": "echo 1\n", "check.sh": '#!/bin/sh\ntest "$(sh app.sh)" = 2\n' };

test("a lock holds in a clone whose disk has neither run bits nor links", () => {
  const repo = project({ ...APP, "GOAL.md": goal("`sh check.sh`", "Only: `app.sh`") });
  repo.sh("ln -s app.sh link; git add -A; git commit -qm link");
  repo.freeze().sh("git add -A; git commit -qm lock; git clone -q -c core.symlinks=false . ../clone");
  const clone = repo.at("../clone");
  clone.sh("git config core.fileMode false; chmod -x check.sh; chmod +x GOAL.md; echo 'echo 2' > app.sh");
  expect(clone.verify().verdict).toBe("done");
});

test.runIf(has("go"))("library paths reach the tests through a bash that drops them, as that of macOS does", () => {
  const repo = project({
    "go.mod": "module x\n",
    "a_test.go": `package x\n\nimport (\n"os"\n"testing"\n)\n
func TestPaths(t *testing.T) {
  if os.Getenv("DYLD_LIBRARY_PATH")+os.Getenv("LD_LIBRARY_PATH") != "/a b'c/d" { t.Fail() }
}\n`,
    "GOAL.md": goal("`LD_LIBRARY_PATH=/d go test ./...` → 1 passed"),
  });
  const dropping = `#!/bin/sh\nunset LD_LIBRARY_PATH DYLD_LIBRARY_PATH\nexec '${repo.sh("command -v bash")}' "$@"\n`;
  writeFiles(repo.home, { "bin/bash": dropping });
  const { criteria } = repo.json(["freeze", "--allow-green"], { env: { DYLD_LIBRARY_PATH: "/a b'c" } });
  expect(criteria).toMatchObject([{ result: "pass" }]);
  expect(repo.read("GOAL.lock.json")).toContain("TestPaths");
});

test("on Windows, a host with one command for all systems gets one that any shell runs, and keeps it", () => {
  const repo = project({ ...APP, "GOAL.md": goal("`sh check.sh`") }).freeze();
  writeFiles(repo.home, { "windows.cjs": 'Object.defineProperty(process, "platform", { value: "win32" });' });
  const command = () => JSON.parse(repo.read(".gemini/settings.json")).hooks.AfterAgent[0].hooks[0].command;
  repo.run(["install", "gemini"], { env: { NODE_OPTIONS: `--require ${join(repo.home, "windows.cjs")}` } });
  const written = command();
  expect(written).toBe("git -c alias.goalcheck=!goalcheck goalcheck verify --hook --deadline 570; exit 0");

  const input = JSON.stringify({ hook_event_name: "AfterAgent", session_id: "a", cwd: repo.root });
  expect(JSON.parse(repo.sh(written, { input }))).toMatchObject({ decision: "block" });
  repo.sh("goalcheck install gemini");
  expect(command()).toBe(written);
  repo.sh("goalcheck install --remove");
  expect(repo.exists(".gemini/settings.json")).toBe(false);
});
