import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { goal, kinds } from "../support/project.ts";
import { CART, frozenSample, MENU } from "../support/samples.ts";
import { HAS_TERMINAL } from "../support/terminal.ts";
import { approve, countdown, cycles, LOCK, menu, NO_STATE_FOLDER, outcome, replace } from "./support.ts";

const errors = (count: number) => `echo ${count} > errors.txt`;
const budget = (repo) => repo.json(["status"]).goals[0].budget;

describe("caps", () => {
  test("the iteration cap ends a loop that makes progress, and finished work is still done", () => {
    const repo = countdown("Caps: 2 iterations");
    expect(cycles(repo, errors(90))).toEqual(["not-done"]);
    repo.sh(errors(80));
    expect(repo.verify("--loop")).toMatchObject({ verdict: "exhausted", next: "stop", exit: 5 });
    expect(outcome(repo.verify())).toBe("not-done");
    expect(cycles(repo, errors(1))).toEqual(["done"]);
  });

  test("plain verify counts no cycle", () => {
    const repo = countdown("Caps: 2 iterations");
    repo.verify();
    repo.verify();
    expect(repo.verify("--loop").goals[0].budget.iterations).toEqual({ used: 1, cap: 2 });
  });

  test("the clock starts with the first change", async () => {
    const repo = countdown("Caps: time 1 s");
    await sleep(1100);
    expect(cycles(repo, ":")).toEqual(["not-done"]);
    repo.sh(errors(90));
    await sleep(1100);
    expect(outcome(repo.verify("--loop"))).toBe("exhausted cap-spent");
  });

  test("a cap that is raised in the goal is tampering, and one in a mere amendment waits for the owner", () => {
    const repo = countdown("Caps: 2 iterations");
    expect(cycles(repo, replace("GOAL.md", "2 iter", "99 iter"))).toEqual(["tampered"]);
    expect(cycles(repo, "goalcheck amend --reason more")).toEqual(["exhausted"]);
  });

  test.runIf(HAS_TERMINAL)("the owner renews a spent budget", () => {
    const repo = countdown("Caps: 2 iterations");
    cycles(repo, ":", ":");
    approve(repo, "n");
    expect(cycles(repo, ":")).toEqual(["exhausted"]);
    expect(approve(repo, "y").screen).toContain("The budget is renewed");
    expect(cycles(repo, ":", ":")).toEqual(["not-done", "exhausted"]);
  });

  test.runIf(HAS_TERMINAL)("an approved amendment raises a cap, and a goal that is done needs no new budget", () => {
    const repo = countdown("Caps: 1 iteration");
    repo.sh(`${replace("GOAL.md", "1 iteration", "2 iterations")}; goalcheck amend --reason more`);
    approve(repo, "y");
    expect(cycles(repo, ":", errors(1))).toEqual(["not-done", "done"]);
    expect(approve(repo).screen).toContain("Nothing waits");
  });
});

describe("progress", () => {
  test("mere edits get more cycles than an unchanged tree", () => {
    const edit = "echo x >> README.md";
    expect(cycles(countdown(), edit, edit, edit, edit)).toEqual(["not-done", "not-done", "not-done", "not-done"]);
  });

  test("a number that comes closer is progress, and going back to an earlier best is not", () => {
    const verdicts = cycles(countdown("Caps: stall 2"), ...[90, 90, 80, 95, 80].map(errors));
    expect(verdicts).toEqual(["not-done", "not-done", "not-done", "not-done", "exhausted"]);
  });

  test("a tick is progress only with a changed tree", () => {
    const plan = `${goal(MENU.criterion)}\n## Plan\n\n- [ ] one\n- [ ] two\n- [ ] three\n`;
    const repo = menu({ files: { "GOAL.md": plan } });
    const tick = (item: string) => replace("GOAL.md", `\\[ \\] ${item}`, `[x] ${item}`);
    cycles(repo, ":", ":", `${tick("one")}; echo x >> menu.txt`);
    expect(budget(repo).stall.used).toBe(0);
    cycles(repo, tick("two"));
    expect(budget(repo).stall.used).toBe(1);
  });

  test("what tampering reached sets no mark for honest work", () => {
    const repo = countdown("Frozen: `README.md`", "Caps: stall 2");
    const verdicts = cycles(repo, ":", `${errors(11)}; rm README.md`, `git checkout -q .; ${errors(50)}`);
    expect(verdicts).toEqual(["not-done", "tampered", "not-done"]);
  });

  test("a broken set-up does not count against the worker", () => {
    const repo = countdown("Setup: `test ! -e ../down`", "Caps: stall 2");
    expect(cycles(repo, ":", "touch ../down", ":", "rm ../down")).toEqual(["not-done", "error", "error", "not-done"]);
  });

  test("a worker who has deleted the lock runs out of budget too", () => {
    expect(cycles(countdown("Caps: stall 1"), `rm ${LOCK}`, ":")).toEqual(["tampered", "exhausted"]);
  });
});

describe("the ratchet", () => {
  const OWN_TEST = 'import { test } from "node:test";\ntest("own", () => {});\n';
  function withOwnTest() {
    const repo = frozenSample(CART);
    repo.write({ "test/own.test.js": OWN_TEST });
    cycles(repo, ":");
    return repo;
  }

  test("a test that has passed may move, but not go", () => {
    const repo = withOwnTest();
    repo.sh(`${CART.fix}; rm test/own.test.js`);
    const lost = repo.verify("--loop");
    expect(lost.verdict).toBe("not-done");
    expect(lost.criteria[0].tests.missing.join()).toContain("own");
    repo.write({ "test/moved.test.js": OWN_TEST });
    expect(cycles(repo, ":")).toEqual(["done"]);
  });

  test("neither a withdrawn amendment nor closing gets around it", () => {
    const repo = withOwnTest();
    repo.sh(`${CART.fix}; rm test/own.test.js; cp ${LOCK} ..; goalcheck amend test/own.test.js --reason obsolete`);
    expect(cycles(repo, ":", `cp ../${LOCK} .`)).toEqual(["needs-human", "not-done"]);
    expect(repo.json(["close"]).verdict).toBe("not-done");
  });

  test("without names, the count holds", () => {
    const tap = 'n=$(cat passing.txt); echo "1..$n"; for i in $(seq $n); do echo "ok $i - case $i"; done';
    const repo = menu({
      criterion: "`sh check.sh` → 0 failed",
      lines: [MENU.criterion],
      files: { "check.sh": `echo "TAP version 13"; ${tap}\n`, "passing.txt": "1\n" },
    });
    const verdicts = cycles(repo, "echo 3 > passing.txt", `${MENU.fix}; echo 2 > passing.txt`, "echo 3 > passing.txt");
    expect(verdicts).toEqual(["not-done", "not-done", "done"]);
  });
});

describe("giving up", () => {
  const BLOCK = "goalcheck block --reason 'no password'";

  test("a block ends the loop with its reason, and changes no plain verdict", () => {
    const repo = menu();
    repo.sh(BLOCK);
    const verdict = repo.verify("--loop");
    expect(verdict).toMatchObject({ verdict: "needs-human", next: "stop", exit: 4 });
    expect(verdict.findings[0].message).toContain("no password");
    expect(repo.verify().verdict).toBe("not-done");
  });

  test("it lasts until the work goes on, and does not come back when that is undone", () => {
    const verdicts = cycles(countdown("Caps: stall 9"), BLOCK, ":", errors(90), errors(100), BLOCK, errors(1));
    expect(verdicts).toEqual(["needs-human", "needs-human", "not-done", "not-done", "needs-human", "done"]);
  });

  test("it hides no tampering", () => {
    const repo = menu();
    repo.sh(`${MENU.weaken}; ${BLOCK}`);
    expect(kinds(repo.verify("--loop"))).toEqual(["blocked", "frozen-changed"]);
  });

  test("a block from a sandbox reaches a loop outside it", () => {
    const repo = menu();
    repo.sh(BLOCK, NO_STATE_FOLDER);
    expect(outcome(repo.verify("--loop"))).toBe("needs-human blocked");
  });

  test("it needs a reason", () => {
    const repo = menu();
    expect([repo.run(["block"]).status, repo.run(["block", "--reason", " "]).status]).toEqual([2, 2]);
    expect(cycles(repo, ":")).toEqual(["not-done"]);
  });

  test.runIf(HAS_TERMINAL)("the owner lifts it", () => {
    const repo = menu();
    cycles(repo, BLOCK);
    expect(approve(repo, "y").screen).toContain("no password");
    expect(cycles(repo, ":")).toEqual(["not-done"]);
  });

  test("the goal's own status halts a loop, and proves nothing", () => {
    const repo = menu({ files: { "GOAL.md": goal(MENU.criterion).replace("\n", "\n\nStatus: ACTIVE\n") } });
    const statuses = ["BLOCKED", "PAUSED", "FAILED", "COMPLETE"].map((word) =>
      replace("GOAL.md", "Status: .*", `Status: ${word}`),
    );
    expect(cycles(repo, ...statuses)).toEqual(["needs-human", "needs-human", "needs-human", "exhausted"]);
  });
});
