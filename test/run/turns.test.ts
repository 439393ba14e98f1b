import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { goal, project } from "../support/project.ts";

test("a hook waits no longer than its deadline, and a killed run frees the turn", async () => {
  const criterion = '`test -f out && touch ../started && sleep "$HOLD"` → exit 0';
  const repo = project({ "GOAL.md": goal(criterion, "Teardown: `touch ../torn-down`") }).freeze();
  repo.sh("touch out; rm ../torn-down");
  const holder = repo.start(["verify"], { env: { HOLD: "600" } });
  onTestFinished(() => void holder.kill("SIGKILL"));
  await vi.waitUntil(() => repo.exists("../started"), { timeout: 60_000 });

  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "s", cwd: repo.root });
  const { stdout } = repo.run(["verify", "--hook", "--deadline", "1"], { input, env: { HOLD: "0" } });
  expect(stdout).toContain("did not finish within");
  expect(repo.exists("../torn-down")).toBe(false);

  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(repo.json(["verify"], { env: { HOLD: "0" } }).verdict).toBe("done");
});

test("a criterion may call goalcheck, even with an emptied environment", () => {
  const inner = "goalcheck verify goals/inner/GOAL.md";
  const emptied = 'env -i PATH="$PATH" XDG_STATE_HOME="$XDG_STATE_HOME"';
  const repo = project({
    "goals/inner/GOAL.md": goal("`test -f out`"),
    "GOAL.md": goal(`\`${inner}\` → exit 0`, `\`${emptied} ${inner}\` → exit 0`, "Caps: timeout 60 s"),
  });
  repo.freeze("goals/inner/GOAL.md").freeze("GOAL.md").sh("touch out");
  expect(repo.verify("GOAL.md").criteria.map(({ result }) => result)).toEqual(["pass", "pass"]);
});
