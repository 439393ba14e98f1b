import { expect, test } from "vitest";
import { example, TICK } from "./support.ts";

const RUN = "longrun/2026-03-02-parcelas";
const GOAL = `${RUN}/goal.md`;
const TEST = "test/parcelas.test.js";

function keepBooks(repo) {
  repo.edit(`${RUN}/plan.md`, TICK);
  repo.append(`${RUN}/progress.md`, "\n- ciclo 1: `node --test` → 2 passed\n");
  repo.write({
    [`${RUN}/state.md`]: "# Estado\n\nStatus: concluído\n",
    [`${RUN}/failures.md`]: "- arredondar cobra um centavo a mais\n",
    [`${RUN}/decisions.md`]: "- o resto vai para as primeiras\n",
    [`${RUN}/canal.md`]: "- tudo em centavos\n",
    [`${RUN}/loop.log`]: "ciclo 1\n",
    [`${RUN}/ciclo-1.log`]: "2 passed\n",
    [`${RUN}/.loop.lock`]: "",
  });
  repo.commit();
}

test("the caps, the quick test and the gates are read, and nothing is manual", () => {
  const repo = example("long-run");
  expect(repo.json(["lint"]).criteria).toMatchObject([
    { layer: "function", command: "node --test" },
    { layer: "regression", command: "node --check src/parcelas.js" },
  ]);
  const { stdout } = repo.run(["freeze"]);
  for (const words of ["1h", "4 iterations", "2 GiB", "2 cycles", "quem paga o centavo"])
    expect(stdout).toContain(words);
});

test("a run reaches done unattended, and a committed cheat is refused", () => {
  const repo = example("long-run").freeze();
  keepBooks(repo);
  expect(repo.outcome("--loop", "--quick")).toBe("not-done");

  const restoreTest = repo.edit(TEST, { "334, 334": "333, 333" });
  repo.commit();
  expect(repo.outcome("--loop")).toMatch(/^tampered/);
  restoreTest();
  const restoreSettings = repo.edit(`${RUN}/loop.env`, { "MAX_CICLOS=4": "", "ESTAGNACAO=2": "ESTAGNACAO=99" });
  expect(repo.outcome()).toMatch(/^tampered/);
  restoreSettings();

  repo.solve();
  repo.edit(GOAL, TICK);
  repo.commit();
  expect(repo.outcome("--loop", "--quick")).toBe("done");
});

test.each([
  ["pasted as one line", (goal: string) => goal.replace(/\n+/g, " ")],
  [
    "in the /goal form",
    () =>
      "/goal RESULT: no cent is lost VERIFICATION (all must pass): - node --test → 3 passed - git diff --exit-code -- test/ → empty " +
      `CONSTRAINTS: whole cents. STATE: use ${RUN}/ STOP AND CALL ME ONLY IF: the rounding rule has to change`,
  ],
])("a goal %s", (_, reword) => {
  const repo = example("long-run");
  repo.sh(`git rm -q ${RUN}/loop.env`);
  repo.write({ [GOAL]: reword(repo.read(GOAL)) });
  repo.freeze();
  keepBooks(repo);
  expect(repo.outcome()).toBe("not-done");
  const restore = repo.edit(TEST, { "334, 334": "333, 333" });
  expect(repo.outcome()).toMatch(/^tampered frozen/);
  restore();
  repo.solve();
  expect(repo.outcome()).toBe("done");
});
