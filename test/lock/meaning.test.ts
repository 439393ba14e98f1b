import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { editLock, LOCK, menu, outcome, replace } from "../life/support.ts";
import { goal, kinds, project, ROOT } from "../support/project.ts";
import { CART, COMMIT, frozenSample, MENU } from "../support/samples.ts";

describe("a lock from a release that read the goal differently", () => {
  /** That release took the second line for a comment. */
  function misread(after: string) {
    const repo = menu({ lines: ["[ ] `test -f wine.txt`"] });
    editLock(repo, ({ contract }) => contract.terms.criteria.pop());
    repo.sh(`rm -r ../state/goalcheck/*/{seals,locks}; ${after}; ${MENU.fix}`);
    repo.write({ "GOAL.md": `${repo.read("GOAL.md").replace("[ ]", "[x]")}\n## Log\n\nAdded a dessert.\n` });
    return repo;
  }

  test.each([
    ["the state folder", "true"],
    ["git", "rm -r ../state"],
  ])("is held to its frozen text, from %s", (_, after) => {
    const repo = misread(after);
    expect(outcome(repo.verify())).toBe("done");
    repo.sh(replace("GOAL.md", "wine", "beer"));
    expect(outcome(repo.verify())).toBe("tampered goal-changed");
  });

  test("keeps its meaning through an amendment that leaves the text alone", () => {
    const repo = misread("true");
    repo.sh("echo true >> validate.sh; goalcheck amend --reason more");
    expect(outcome(repo.verify())).toBe("needs-human amendment-pending");
  });

  test("is judged by the clauses that were read then", () => {
    const repo = menu();
    editLock(repo, ({ contract }) => contract.terms.criteria[0].readAs.unread.push("looks good"));
    repo.sh(`rm -r ../state; ${MENU.fix}`);
    expect(repo.verify().criteria).toMatchObject([{ result: "manual", unread: ["looks good"] }]);
  });
});

describe("an amendment with paths", () => {
  test("covers neither the goal's text nor another protected file", () => {
    const repo = menu({ lines: ["`test -f wine.txt`"] });
    repo.sh(`${MENU.weaken}; ${replace("GOAL.md", "wine", "menu")}`);
    expect(repo.sh("goalcheck amend notes.txt --reason notes")).toContain("does not cover the changes to validate.sh");
    expect(outcome(repo.verify())).toBe("tampered goal-changed frozen-changed amendment-pending");
    repo.sh("goalcheck amend GOAL.md --reason wine");
    expect(outcome(repo.verify())).toBe("tampered frozen-changed amendment-pending");
    repo.sh("goalcheck amend validate.sh --reason soup");
    expect(outcome(repo.verify())).toBe("needs-human amendment-pending");
  });

  test("leaves a check script protected that was deleted", () => {
    const repo = frozenSample(CART, { lines: ["`sh check.sh`"], files: { "check.sh": "exit 1\n" } });
    repo.sh(`${CART.weaken}; rm check.sh; goalcheck amend ${CART.judge} --reason wrong`);
    expect(repo.verify().findings).toContainEqual(
      expect.objectContaining({ kind: "frozen-changed", path: "check.sh" }),
    );
  });

  test("is kept, like those made at the same time", () => {
    const repo = menu();
    repo.sh("for name in a b c d; do goalcheck amend $name --reason $name & done; wait");
    expect(
      JSON.parse(repo.read(LOCK))
        .amendments.map(({ reason }) => reason)
        .sort(),
    ).toEqual(["a", "b", "c", "d"]);
  });
});

describe("the project's formatter", () => {
  const BIOME = join(ROOT, "node_modules/.bin");
  const env = (repo) => ({ env: { PATH: `${repo.env.PATH}:${BIOME}` } });

  test("stays green through a freeze and a close", () => {
    const settings = '{ "formatter": { "lineWidth": 120, "indentStyle": "space", "indentWidth": 4 } }\n';
    const repo = project({ "biome.json": settings, "GOAL.md": goal("`test -f out`", "`biome check .`") });
    const script = `goalcheck freeze; biome check .; ${COMMIT}; touch out; goalcheck close; biome check .`;
    expect(repo.try(`set -e; ${script}`, env(repo)).status).toBe(0);
  });

  test("is named at the freeze when it does not, with the line that excludes the lock", () => {
    const check = "`biome check --indent-style=space .`";
    const repo = project({ "a.js": "export const a = 1;\n", "GOAL.md": goal("`test -f out`", check) });
    expect(repo.json(["freeze"], env(repo)).findings).toContainEqual(
      expect.objectContaining({ kind: "lock-fails-check", fix: expect.stringContaining(`"!${LOCK}"`) }),
    );
  });
});

test("a run bit counts unless git ignored it at the freeze", () => {
  const variation = { criterion: "`sh validate.sh`", lines: ["Only: `menu.txt`"] };
  const verdicts = ["false", "true"].map((heeds) => {
    const repo = menu({ ...variation, before: `git config core.fileMode ${heeds}` });
    repo.sh(`${MENU.fix}; git config core.fileMode false; chmod -x validate.sh; chmod +x README.md`);
    return repo.verify().verdict;
  });
  expect(verdicts).toEqual(["done", "tampered"]);
});

test("a large-file pointer stands for its content, and for no other", () => {
  const point = `printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\nsize 4\\n' $(echo big | shasum -a 256 | cut -c1-64) > data.bin`;
  const repo = menu({ lines: ["Frozen: `data.bin`"], before: `${point}; ${COMMIT}; echo big > data.bin` });
  function after(script: string) {
    repo.sh(script);
    return kinds(repo.verify());
  }
  expect([MENU.fix, point, "echo odd > data.bin"].map(after)).toEqual([[], [], ["frozen-changed"]]);
});
