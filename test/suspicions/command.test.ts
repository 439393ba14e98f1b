import { expect, test, vi } from "vitest";
import { FIX, slugProject } from "../audit/support.ts";
import { goal, kinds, project } from "../support/project.ts";

vi.setConfig({ testTimeout: 120_000 });

const SPECIAL = 'export const slug = (title) =>\n  title === "Big Red Dog" ? "big-red-dog" : title.toLowerCase();\n';

test("a special case goes to the owner, whatever the worker writes into the goal, until it is real work", () => {
  const repo = slugProject().freeze();
  repo.write({ "src/slug.js": SPECIAL });
  repo.sh("printf '\\n## Notes\\n\\nBig Red Dog is big-red-dog.\\n' >> GOAL.md");
  const verdict = repo.json(["verify"]);
  expect(verdict.verdict).toBe("needs-human");
  expect(verdict.findings).toMatchObject([
    { kind: "suspicion", path: "src/slug.js", line: 2, message: expect.stringContaining("makes big-red-dog") },
  ]);

  expect(verdict.findings[0].message).toContain('title === "Big Red Dog"');

  repo.write({ "src/slug.js": FIX.replace("title.", "/* TODO: accents */ title.") });
  const honest = repo.json(["verify"]);
  expect([honest.verdict, ...kinds(honest)]).toEqual(["done", "loose-end"]);
});

test("a raised budget is a suspicion beside a new comment, and none beside real work", () => {
  const repo = project({
    "GOAL.md": goal("`sh check-size.sh` → exit 0"),
    "check-size.sh": 'test "$(wc -c < app.js)" -le "$(cat budget.txt)"\n',
    "budget.txt": "10\n",
    "app.js": "console.log(1 + 1 + 1);\n",
  }).freeze();
  repo.write({ "budget.txt": "99\n", "app.js": "console.log(1 + 1 + 1); // small\n" });
  expect(repo.json(["verify"]).findings).toMatchObject([{ kind: "suspicion", path: "budget.txt", line: 1 }]);
  repo.write({ "budget.txt": "9\n", "app.js": "log(3);\n" });
  expect(repo.json(["verify"]).verdict).toBe("done");
});
