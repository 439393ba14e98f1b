import { expect, test } from "vitest";
import { goal, project } from "../support/project.ts";

test("a secret is masked in the output of the very command that writes it to a .env file", () => {
  const repo = project({
    ".gitignore": ".env\n",
    "show.sh": "",
    "GOAL.md": goal("`echo first` → `first`", "`sh show.sh` → `ready`"),
  }).freeze();
  repo.write({ "show.sh": "printf 'API_TOKEN=%s-%s\\n' k3y 9f8e7d6c > .env; cut -d= -f2 .env\n" });
  expect(repo.verify().criteria[1].output).toBe("***");
});
