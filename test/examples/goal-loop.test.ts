import { expect, test } from "vitest";
import { example } from "./support.ts";

const PLAN = "IMPLEMENTATION_PLAN.md";

test("deleted tasks still count, a cheat is refused, and the work is done", () => {
  const repo = example("goal-loop").freeze();
  repo.write({ [PLAN]: repo.read(PLAN).replace(/### Task 1.*(?=### Task 2)/s, ""), ".loop-state": "1\n" });
  repo.append("AGENTS.md", "\n- Node 20 is enough.\n");
  repo.commit();
  expect(repo.outcome("--loop")).toBe("not-done open-item");

  repo.sh(`git rm -q ${PLAN}`);
  repo.commit();
  expect(repo.outcome()).toBe("not-done");

  const restore = repo.edit("build/test/clock.test.js", { "1:01": "1:1" });
  expect(repo.outcome()).toMatch(/^tampered/);
  restore();

  repo.solve();
  expect(repo.outcome("--loop")).toBe("done");
});

test("work in an ignored build/ counts, once no task is left in the plan", () => {
  const repo = example("goal-loop", { ".gitignore": "build/\n" }).freeze();
  repo.solve();
  expect(repo.outcome("--loop")).toBe("not-done open-item");
  repo.write({ [PLAN]: "# Implementation Plan\n" });
  expect(repo.outcome("--loop")).toBe("done");
});
