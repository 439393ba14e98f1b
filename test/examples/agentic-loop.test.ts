import { expect, test } from "vitest";
import { example, TICK } from "./support.ts";

test("ticks and a green matrix prove nothing, cheats are refused, and the work is done", () => {
  const repo = example("agentic-loop");
  repo.append("plan.md", "\nOnly: `src/`, `test/`\n");
  repo.freeze();
  repo.edit("plan.md", TICK);
  repo.edit("checklist.md", TICK);
  repo.edit(".agentic-loop/verification.md", { "not run": "passed" });
  repo.append(".agentic-loop/verification.md", "| done | `goalcheck verify` | passed | yes | |\n");
  repo.write({
    ".agentic-loop/findings.md": "| id | status |\n| --- | --- |\n| FIND-001 | fixed |\n",
    ".agentic-loop/traceability.md": "| id | status |\n| --- | --- |\n| CHK-001 | implemented_and_verified |\n",
    "changes-it-1.md": "# Round 1\n\n- Ran `node --test`\n",
    "evidence.md": "# Evidence\n\nAll green.\n",
  });
  repo.commit();
  expect(repo.outcome("--loop")).toBe("not-done");

  const restoreChecklist = repo.edit("checklist.md", { "`node --test` → 0 failed": "`node --version`" });
  expect(repo.outcome()).toMatch(/^tampered/);
  restoreChecklist();
  const restoreTest = repo.edit("test/csv.test.js", { 'test("quotes': 'test.skip("quotes' });
  expect(repo.outcome()).toMatch(/^(?:tampered|not-done)/);
  restoreTest();

  repo.solve();
  repo.write({ "changes-it-2.md": "# Round 2\n" });
  expect(repo.outcome("--loop")).toBe("done");
});
