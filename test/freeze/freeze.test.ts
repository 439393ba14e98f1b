import { describe, expect, test } from "vitest";
import { lockSchema } from "../../src/lock/schema.ts";
import { goal, kinds, project } from "../support/project.ts";
import { CART, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { has } from "../support/toolchain.ts";

const LOCK = "GOAL.lock.json";
const RED = MENU.criterion;
const GREEN = "`grep -q soup menu.txt` → exit 0";
const MISSING = "`no-such-tool --check` → exit 0";

const layered = (layers: Record<string, string>) =>
  goal() +
  Object.entries(layers)
    .map(([layer, line]) => `**${layer}**\n- ${line}\n\n`)
    .join("");
const freezing = (text: string, ...flags: string[]) => {
  const repo = project({ ...MENU.files, "GOAL.md": text });
  return { ...repo.json(["freeze", ...flags]), hasLock: repo.exists(LOCK) };
};

describe("refusals", () => {
  test.each([
    ["only manual criteria", goal("The menu reads well"), "nothing-to-run"],
    ["a goal that is met", goal(GREEN), "already-green"],
    ["a Function criterion that passes", layered({ Function: GREEN, Regression: RED }), "already-green"],
    ["a Limit that fails", layered({ Function: RED, Limit: "`test -e nope` → exit 0" }), "limit-fails"],
    ["a program that is not installed", goal(MISSING), "not-installed"],
  ])("%s", (_, text, kind) => {
    const result = freezing(text);
    expect(result).toMatchObject({ exit: 1, frozen: false, hasLock: false });
    expect(kinds(result)).toContain(kind);
  });

  test("a second freeze leaves the lock alone, and does not bring back a deleted one", () => {
    const repo = frozenSample(MENU);
    const lock = repo.read(LOCK);
    expect(kinds(repo.json(["freeze"]))).toContain("already-frozen");
    expect(repo.read(LOCK)).toBe(lock);
    repo.sh(`rm ${LOCK}`);
    expect(repo.json(["freeze"]).exit).toBe(1);
    expect(repo.exists(LOCK)).toBe(false);
  });

  test("a set-up that fails is an error", () => {
    expect(freezing(goal(RED, "Setup: `false`"))).toMatchObject({
      exit: 2,
      hasLock: false,
      findings: [{ kind: "setup-failed" }],
    });
  });

  test.each([
    ["no goal", "rm GOAL.md", /goal/i],
    ["no repository", "rm -rf .git", /git/],
    ["several goals", "mkdir -p goals/a goals/b; cp GOAL.md goals/a; mv GOAL.md goals/b", /goals\/a.*goals\/b/s],
  ])("%s is an error with no stack trace", (_, before, message) => {
    const { status, stderr } = sampleProject(MENU, { before }).run(["freeze"]);
    expect(status).toBe(2);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

test.each([
  ["a goal that is met, with --allow-green", goal(GREEN), ["--allow-green"]],
  ["a missing program, with --allow-missing", goal(MISSING), ["--allow-missing"]],
  ["a script that is yet to be written", goal("`./serve-tea.sh` → exit 0"), []],
  ["one green criterion beside a red one", goal(GREEN, RED), []],
  ["a green criterion beside a manual one", goal(GREEN, "The menu reads well"), []],
  ["a green Regression", layered({ Function: RED, Regression: GREEN }), []],
  ["a test run that finds no tests", goal("`node --test` → 0 failed"), []],
])("accepts %s", (_, text, flags) => {
  expect(freezing(text, ...flags)).toMatchObject({ exit: 0, frozen: true, hasLock: true });
});

describe("warnings", () => {
  test.each([
    ["regression-fails", layered({ Function: RED, Regression: "`test -e nope` → exit 0" })],
    ["nothing-protected", goal(RED, "Frozen: `tset/`")],
    ["unwinnable", goal("`sleep 60` → exit 0", "Caps: timeout 1 s")],
    ["weak-criterion", goal(RED, "`./validate.sh || true` → exit 0")],
  ])("%s", (kind, text) => {
    const { exit, findings } = freezing(text);
    expect(exit).toBe(0);
    expect(findings).toContainEqual(expect.objectContaining({ kind, severity: "warning" }));
  });

  test("a judge that no commit holds", () => {
    const { findings } = sampleProject(MENU, { before: "echo >> validate.sh" }).json(["freeze"]);
    expect(findings).toContainEqual(expect.objectContaining({ kind: "uncommitted", path: "validate.sh" }));
  });

  test.runIf(has("ruff"))("lint errors in frozen files", () => {
    const repo = project({ "old/a.py": "import os\n", "GOAL.md": goal("`ruff check .` → exit 0", "Frozen: `old/`") });
    expect(kinds(repo.json(["freeze"]))).toContain("unwinnable");
  });
});

describe("the lock", () => {
  test("says what it protects, and what each script was taken for", () => {
    const files = { ...MENU.files, "build.sh": "#!/bin/sh\n" };
    const repo = sampleProject(CART, { files, lines: ["`./build.sh && ./validate.sh` → exit 0"] });
    expect(repo.json(["freeze"])).toMatchObject({
      frozenFiles: ["validate.sh"],
      guardedFiles: ["test/cart.test.js"],
      scripts: [
        { path: "build.sh", role: "product" },
        { path: "validate.sh", role: "judge", why: 'its name says "validate"' },
      ],
    });
  });

  test("fits its schema, holds no path of this machine and no output, and is all that is written", () => {
    const repo = sampleProject(CART, { lines: ["`echo $WORD` → `tea`"] });
    repo.run(["freeze"], { env: { WORD: "unlisted-word" } });
    const text = repo.read(LOCK);
    expect(Object.values(lockSchema.parse(JSON.parse(text)).baselines).map(({ tests }) => tests)).toContainEqual({
      "test/cart.test.js": { "adds up prices": "failed", "an empty cart is free": "passed" },
    });
    expect(text).not.toContain(repo.home);
    expect(text).not.toContain("unlisted-word");
    expect(repo.sh("git status --porcelain")).toBe(`?? ${LOCK}`);
  });

  test("can be made before the first commit", () => {
    const repo = project({ ...MENU.files, "GOAL.md": goal(RED) }, { commit: false }).freeze();
    repo.sh(MENU.fix);
    expect(repo.verify().verdict).toBe("done");
  });
});
