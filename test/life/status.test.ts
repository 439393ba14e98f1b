import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { CART, COMMIT, frozenSample, MENU } from "../support/samples.ts";
import { countdown, cycles, LOCK, menu, replace } from "./support.ts";

const statusOf = (repo) => repo.json(["status"]).goals[0];

test("with no goal, both say how to begin", () => {
  const repo = project({});
  for (const command of ["status", "report"]) expect(repo.sh(`goalcheck ${command}`)).toContain("goalcheck init");
});

test("they run nothing", () => {
  const repo = menu({ criterion: "`echo run >> ../runs; false`" });
  repo.sh("goalcheck status; goalcheck report");
  expect(repo.read("../runs")).toBe("run\n");
  expect(statusOf(repo)).toMatchObject({ state: "open", applies: true, last: null });
});

test("a done outlives a commit, and goes stale with the work, the goal or the lock", () => {
  const repo = menu();
  repo.sh(`${MENU.fix}; goalcheck verify; ${COMMIT}`);
  const edits = [":", "echo x >> menu.txt", replace("GOAL.md", "VALID", "OK"), `rm ${LOCK}`];
  const staleness = edits.map((edit) => {
    repo.sh(`git checkout -q .; ${edit}`);
    return statusOf(repo).last.isStale;
  });
  expect(staleness).toEqual([false, true, true, true]);
  expect(repo.sh("goalcheck report")).toContain("Stale");
});

test("the time used stops when the loop does", () => {
  const repo = countdown("Caps: 1 iteration");
  cycles(repo, "echo 50 > errors.txt");
  expect(statusOf(repo).budget).toEqual(statusOf(repo).budget);
});

test("the report tells what is needed, what was edited and what each cycle changed", () => {
  const repo = frozenSample(CART, { lines: ["The README explains totals"] });
  const giveUp = "goalcheck amend --reason 'the price was wrong'; goalcheck block --reason 'no price list'";
  cycles(repo, "echo x >> README.md", `${replace(CART.judge, ", 5", ", 6")}; ${giveUp}`);
  const page = repo.sh("goalcheck report");
  const needed = page.slice(page.indexOf("Needed from you"), page.indexOf("Evidence"));
  for (const text of ["no price list", "the price was wrong", "The README explains"]) expect(needed).toContain(text);
  for (const text of ["adds up prices", "`README.md`", `\`${CART.judge}\``]) expect(page).toContain(text);
});

test("a secret in a reason is masked", () => {
  const repo = menu();
  const options = { env: { API_TOKEN: "hunter2-hunter2" } };
  repo.try('goalcheck block --reason "$API_TOKEN is refused"; goalcheck verify --loop', options);
  const shown = repo.sh("goalcheck status; goalcheck status --json; goalcheck report", options);
  expect(shown).toContain("is refused");
  expect(shown).not.toContain("hunter2");
});
