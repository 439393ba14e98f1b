import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CART, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import {
  belongings,
  eventually,
  expectClearError,
  expectNoProcesses,
  expectNoStackTrace,
  expectNoTrace,
  FIX_AND_EDIT,
  LOCK,
  startJob,
  verdictOf,
} from "./support.ts";

/** Where it is asked to, it starts a child and one that leaves its group, says so, and waits to be ended. */
const STALL = `#!/bin/bash
[[ $PWD == $STALL_IN* && -n $STALL_IN ]] || exit 0
set -m; sleep 600 & set +m
sleep 600 &
touch "$TMPDIR/../stalled"
wait
`;
const STALLING = { criterion: "`./stall.sh && node --test` → 0 failed", files: { "stall.sh": STALL } };

async function stalled(repo, command, place) {
  const job = startJob(repo, [command], { env: { STALL_IN: place === "copy" ? "*/fs/" : "*" } });
  await eventually(() => expect(existsSync(join(repo.home, "stalled"))).toBe(true));
  return job;
}

async function interrupt(job, how) {
  job[how]();
  const result = await job.ended;
  expectNoStackTrace(result);
  return result;
}

describe.each([
  ["SIGKILL", { signal: "SIGKILL", stdout: "" }],
  ["Ctrl-C", { status: 130, stdout: "", stderr: expect.stringContaining("interrupted") }],
])("%s", (how, ending) => {
  test("while freeze runs a criterion leaves no lock", async () => {
    const repo = sampleProject(CART, STALLING);
    const before = belongings(repo);
    expect(await interrupt(await stalled(repo, "freeze", "repo"), how)).toMatchObject(ending);
    await expectNoProcesses(repo);
    expect(repo.exists(LOCK)).toBe(false);
    repo.freeze();
    await expectNoTrace(repo, before);
  });

  test.each(["verify", "audit"])("while %s works in a copy leaves nothing, with no later run", async (command) => {
    const repo = frozenSample(CART, STALLING);
    repo.sh(command === "verify" ? FIX_AND_EDIT : CART.fix);
    const before = belongings(repo);
    const job = await stalled(repo, command, "copy");
    // A folder that was in use for less than a moment is left to the next run.
    await sleep(500);
    expect(await interrupt(job, how)).toMatchObject(ending);
    await expectNoTrace(repo, before);
  });

  /** Seeded moments, spread over the time that one whole run takes on this machine. */
  async function sweep(repo, command, afterEach) {
    const start = performance.now();
    expect(repo.run([command]).status).toBe(0);
    const durationMs = performance.now() - start;
    afterEach();
    const jitter = fc.sample(fc.noBias(fc.nat(99)), { seed: 6, numRuns: 6 });
    for (const [step, hundredths] of jitter.entries()) {
      const job = startJob(repo, [command]);
      await sleep((durationMs * (step + hundredths / 100)) / jitter.length);
      const { status } = await interrupt(job, how);
      expect([null, 0, 130]).toContain(status);
      await expectNoProcesses(repo);
      afterEach();
    }
  }

  test("at any moment of freeze leaves a whole lock or none", async () => {
    const repo = sampleProject(MENU);
    const before = belongings(repo);
    await sweep(repo, "freeze", () => {
      if (!repo.exists(LOCK)) repo.freeze();
      expect(repo.verify().verdict).toBe("not-done");
      repo.sh(`rm -r ${LOCK} ../state`);
    });
    await expectNoTrace(repo, before);
  });

  test.each(["verify", "audit"])("at any moment of %s does no harm to the next verdict", async (command) => {
    const repo = frozenSample(command === "verify" ? CART : MENU);
    repo.sh(command === "verify" ? FIX_AND_EDIT : MENU.fix);
    const before = belongings(repo);
    await sweep(repo, command, () => expect(belongings(repo)).toEqual(before));
    expect(await verdictOf(repo)).toBe("done");
  });
});

test("what a killed run was writing is cleared away by the next", async () => {
  const repo = sampleProject(MENU);
  const before = belongings(repo);
  const suffix = `${repo.sh("echo $$")}.goalcheck-tmp`;
  repo.write({ [`.${LOCK}.${suffix}`]: "{" });
  repo.freeze().verify();
  repo.sh(`cd ../state/goalcheck/*; touch verdicts/.a.json.${suffix}; cd scans/*; touch .index.${suffix}{,.lock}`);
  expect(repo.verify().verdict).toBe("not-done");
  await expectNoTrace(repo, before);
});

test("a git that is killed has not answered no", () => {
  const repo = sampleProject(MENU);
  const git = repo.sh("command -v git");
  repo.write({ "../bin/git": `#!/bin/sh\n[ "$1" = rev-parse ] && kill -KILL $$\nexec '${git}' "$@"\n` });
  expectClearError(repo.run(["freeze"]), /git rev-parse was ended by SIGKILL/);
  expect(repo.exists(LOCK)).toBe(false);
});
