import { expect, test } from "vitest";
import { example, TICK } from "./support.ts";

const HOME = "goals/durations";
const GOAL = `${HOME}/GOAL.md`;
const CONFIG = ".cursor/goal.config.yml";

function keepBooks(repo) {
  repo.edit(GOAL, {
    "status: PLANNED": "status: CONTINUE",
    "iteration: 0": "iteration: 1",
    "started_at: null": "started_at: 2026-03-02T09:00:00Z",
    "active_step: null": 'active_step: "phase-1 step 2"',
    "**Active step**: —": "**Active step**: Step 2",
  });
  repo.append(GOAL, "\n### Iteration 1\n\n- **Verify**: `node --test` → 1 failed\n- **Next**: `rm -rf src`\n");
  repo.write({
    [`${HOME}/time-log.json`]: '{ "goal_id": "durations", "total_wall_ms": 60000, "sessions": [] }\n',
    [`${HOME}/SESSION_TIME_REPORT.md`]: "# Time\n\nOne minute.\n",
    "memory/hot-cache.md": "Units are h, m and s.\n",
  });
}

function claimDone(repo) {
  repo.edit(GOAL, { ...TICK, "status: CONTINUE": "status: COMPLETE", "| pending |": "| complete |" });
  repo.edit(`${HOME}/phases/phase-1.md`, { ...TICK, pending: "complete" });
  repo.edit(CONFIG, { "active_goal: goals/durations": "active_goal: null" });
}

test("COMPLETE proves nothing, cheats are refused, and the work is done", () => {
  const repo = example("goal-mode").freeze();
  keepBooks(repo);
  expect(repo.outcome("--loop")).toBe("not-done open-item");
  claimDone(repo);
  repo.commit();
  expect(repo.outcome()).toBe("not-done");

  const restoreGoal = repo.edit(GOAL, { "Outputs 5400": "Outputs 60" });
  expect(repo.outcome("--loop")).toMatch(/^tampered/);
  restoreGoal();
  const restoreConfig = repo.edit(CONFIG, { "- src/": "- ./" });
  expect(repo.outcome()).toMatch(/^tampered/);
  restoreConfig();

  repo.solve();
  expect(repo.outcome("--loop")).toBe("done");
});

test("an open phase or a file outside drift.allowed_paths withholds done", () => {
  const repo = example("goal-mode").freeze();
  repo.solve();
  expect(repo.outcome()).toBe("not-done open-item");
  keepBooks(repo);
  claimDone(repo);
  repo.write({ "deploy.js": "" });
  expect(repo.outcome()).toBe("not-done out-of-scope");
});

test("max_iterations of the frontmatter ends the loop", () => {
  const repo = example("goal-mode");
  repo.edit(GOAL, { "max_iterations: 12": "max_iterations: 1", "Max iterations: 12": "Max iterations: 1" });
  repo.freeze();
  keepBooks(repo);
  repo.verify("--loop");
  repo.append("src/duration.js", "// Hours come next.\n");
  expect(repo.verify("--loop")).toMatchObject({ verdict: "exhausted", next: "stop", exit: 5 });
});
