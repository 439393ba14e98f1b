import { createHash } from "node:crypto";
import { cpSync, readdirSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kinds, project, ROOT } from "../support/project.ts";
import { HAS_TERMINAL, onTerminal } from "../support/terminal.ts";

// A lock and a state folder that the first release wrote. Every later release has to open them, so never edit them.
const FIXTURE = join(ROOT, "test/fixtures/format-1");

/** Where format 1 keeps a clone's state. It is written out here, so that moving it fails this test. */
function cloneFolder(gitFolder, madeAtMs) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(`${gitFolder}\0${madeAtMs}`))
    hash = ((hash ^ BigInt(byte)) * 0x100000001b3n) % 2n ** 64n;
  return hash.toString(16).padStart(16, "0");
}

function restored() {
  const repo = project({}, { commit: false });
  repo.sh(`git fast-import --quiet < '${FIXTURE}/history.fast-export'; git reset -q --hard; touch .git/description`);
  cpSync(join(FIXTURE, "project"), repo.root, { recursive: true });
  utimesSync(join(repo.root, ".git/description"), 1000, 1000);

  const state = join(repo.env.XDG_STATE_HOME, "goalcheck", cloneFolder(join(repo.root, ".git"), 1_000_000));
  cpSync(join(FIXTURE, "state"), state, { recursive: true });
  const worktree = createHash("sha256").update(repo.root).digest("hex").slice(0, 8);
  for (const folder of ["verdicts", "traces"].map((name) => join(state, name))) {
    for (const name of readdirSync(folder))
      renameSync(join(folder, name), join(folder, name.replace(/-\w+/, `-${worktree}`)));
  }
  return repo;
}

test("its history, amendment, approvals and last verdict are all there", () => {
  expect(restored().json(["status"]).goals).toMatchObject([
    {
      path: "GOAL.md",
      state: "open",
      cycles: [{ verdict: "not-done" }, { verdict: "needs-human" }, { verdict: "done" }],
      amendments: [{ reason: "the work needs notes", paths: ["NOTES.md"], isApproved: true }],
      approvals: [{ by: "test" }, { subject: "1 manual criterion" }],
      last: { isStale: false, verdict: { verdict: "done" } },
    },
  ]);
});

test("the finished work is done, by the seal, the baseline and the sign-off", () => {
  expect(restored().verify("--loop")).toMatchObject({
    verdict: "done",
    goals: [{ trust: "local", budget: { iterations: { used: 4 } } }],
    criteria: [{ tests: { fixed: ["test/sum.test.js > sum"] } }, { signedOff: true }],
  });
});

test("a test that only the state folder holds is still the judge", () => {
  const repo = restored();
  repo.sh("git checkout -q src; perl -pi -e 's/, 5/, 2/' test/sum.test.js");
  expect(kinds(repo.verify())).toEqual(["judge-weakened"]);
});

test("the seal still shows an edit to the lock", () => {
  const repo = restored();
  repo.write({ "GOAL.lock.json": repo.read("GOAL.lock.json").replace('"allowGreen": false', '"allowGreen": true') });
  expect(kinds(repo.verify())).toEqual(["lock-changed"]);
});

test("its digest is still the one to pin", () => {
  const repo = restored();
  const digest = createHash("sha256").update(repo.read("GOAL.lock.json")).digest("hex");
  expect(repo.verify("--pin", digest)).toMatchObject({ verdict: "done", goals: [{ trust: "pinned" }] });
});

test.runIf(HAS_TERMINAL)("it can be amended, approved and closed, with the base left at format 1", () => {
  const repo = restored();
  repo.sh("git add -A -- . ':!src'; git commit -qm lock; git switch -qc work");
  repo.sh("echo '// reviewed' >> test/sum.test.js; goalcheck amend --reason reviewed; git commit -qam work");
  expect(kinds(repo.json(["gate", "--base", "main"]))).toEqual(
    expect.arrayContaining(["lock-differs", "amendment-pending"]),
  );
  onTerminal(repo, ["approve"], ["y", "a"]);
  expect(repo.json(["close"]).verdict).toBe("done");
  expect(JSON.parse(repo.read("GOAL.lock.json"))).toMatchObject({ lockVersion: 2, closed: { outcome: "done" } });
});
