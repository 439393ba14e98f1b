import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, kinds } from "../support/project.ts";
import { CART, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { expectClearError, FIX_AND_EDIT, LOCK, tracelessly } from "./support.ts";

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", tmpdir()]).status === 0;
const NOBODY = 65534;

/**
 * Runs goalcheck with one folder moved to a small disk, which no other process sees, with so many kilobytes free.
 * What that disk then holds is put back in the folder.
 */
function onSmallDisk(repo, folder, freeKb, command) {
  const script = `set -e; small=$TMPDIR/../small; mkdir -p "$small" "$FOLDER"
    mount -t tmpfs -o size=8m none "$small"; mkdir "$small/it"; cp -a "$FOLDER/." "$small/it"
    head -c ${freeKb * 1024} /dev/zero > "$small/spare"; cat /dev/zero > "$small/filler" 2> /dev/null || rm "$small/spare"
    mount --bind "$small/it" "$FOLDER"
    status=0; (cd "$PWD"; goalcheck ${command}) || status=$?
    umount -l "$FOLDER"; cp -a "$small/it/." "$FOLDER"; exit $status`;
  const env = { SCRIPT: script, FOLDER: join(repo.home, folder) };
  return tracelessly(repo, () => repo.try('unshare -rm bash -c "$SCRIPT"', { env }));
}

describe.runIf(canMount)("a full disk", () => {
  test("under the state is a warning at the freeze and at the verdict", async () => {
    const repo = sampleProject(CART);
    const frozen = JSON.parse((await onSmallDisk(repo, "state", 0, "freeze --json")).stdout);
    expect(kinds(frozen)).toContain("state-unwritable");
    repo.sh(FIX_AND_EDIT);
    const verdict = JSON.parse((await onSmallDisk(repo, "state", 0, "verify --json")).stdout);
    expect(verdict.verdict).toBe("done");
    expect(kinds(verdict)).toContain("state-unwritable");
  });

  test("that a command's output brings about is an error, and no verdict on half the output", async () => {
    const repo = frozenSample(MENU, {
      criterion: '`! grep -q dessert menu.txt || seq 2000000; ./validate.sh` → not "1999999"',
    });
    repo.sh(MENU.fix);
    expectClearError(await onSmallDisk(repo, "state", 4096, "verify"), /output could not be written.*No space/);
  });

  test("under the temporary folder is not held against the work", async () => {
    const repo = frozenSample(CART);
    repo.sh(FIX_AND_EDIT);
    expectClearError(await onSmallDisk(repo, "tmp", 4, "verify"), /space/);
  });

  test("under the temporary folder that fails a command is an error, and no verdict", async () => {
    const criterion = "`[ -z $FOLDER ] || head -c 9000000 /dev/zero > $TMPDIR/.keep && ./validate.sh` → `VALID`";
    const repo = frozenSample(MENU, { criterion });
    repo.sh(MENU.fix);
    expectClearError(await onSmallDisk(repo, "tmp", 4096, "verify"), /no space left in/);
  });

  test("under the temporary folder keeps a lock from being made without the tests' names", async () => {
    const repo = sampleProject(CART);
    expectClearError(await onSmallDisk(repo, "tmp", 0, "freeze"), /space/);
    expect(repo.exists(LOCK)).toBe(false);
  });

  test("under the repository leaves no part of a lock, and no seal", async () => {
    const repo = sampleProject(MENU);
    expectClearError(await onSmallDisk(repo, "repo", 0, "freeze"), /GOAL.lock.json could not be written \(ENOSPC\)/);
    expect(repo.exists(LOCK)).toBe(false);
    repo.freeze();
  });

  test("under the repository leaves a lock as it was", async () => {
    const repo = frozenSample(MENU);
    const lock = repo.read(LOCK);
    repo.sh(MENU.fix);
    expectClearError(await onSmallDisk(repo, "repo", 0, "close"), /ENOSPC/);
    expect(repo.read(LOCK)).toBe(lock);
  });
});

/** Root may write anywhere, so it hands the test's folders to `nobody`, with a copy of goalcheck. */
function asOrdinaryUser(repo) {
  onTestFinished(() => void repo.sh("chmod -R u+rwX .."));
  const env = { HOME: join(repo.home, "home"), XDG_STATE_HOME: undefined, XDG_CACHE_HOME: undefined };
  for (const folder of ["bin", "dist"]) {
    cpSync(join(CLI, "../..", folder), join(repo.home, "goalcheck", folder), { recursive: true });
  }
  repo.write({ "../bin/goalcheck": `#!/bin/sh\nexec node '${repo.home}/goalcheck/bin/goalcheck.js' "$@"\n` });
  repo.sh("mkdir ../home");
  const isRoot = process.getuid() === 0;
  if (isRoot) repo.sh(`chown -R ${NOBODY}:${NOBODY} ..`);
  const options = isRoot ? { env, uid: NOBODY, gid: NOBODY } : { env };
  const run = (command) => tracelessly(repo, () => repo.try(`goalcheck ${command}`, options));
  return {
    sh: (script) => repo.sh(script, options),
    run,
    json: async (command) => JSON.parse((await run(`${command} --json`)).stdout),
  };
}

const canDropRoot = process.getuid?.() !== 0 || spawnSync("node", ["-v"], { uid: NOBODY, cwd: "/" }).status === 0;

describe.runIf(process.getuid && canDropRoot)("an ordinary user", () => {
  test("with a read-only home gets a warning, and a seal all the same", async () => {
    const user = asOrdinaryUser(sampleProject(MENU));
    user.sh("chmod a-w ../home");
    expect(kinds(await user.json("freeze"))).toContain("state-unwritable");
    user.sh(MENU.fix);
    expect((await user.json("verify")).verdict).toBe("done");
    user.sh(`rm ${LOCK}`);
    expect((await user.json("verify")).verdict).toBe("tampered");
  });

  test("with a read-only repository cannot freeze, but can verify and audit", async () => {
    const user = asOrdinaryUser(sampleProject(CART));
    user.sh("chmod -R a-w .");
    expectClearError(await user.run("freeze"), /GOAL.lock.json could not be written \(EACCES\)/);
    user.sh(`chmod -R u+w .; goalcheck freeze; ${FIX_AND_EDIT}; chmod -R a-w .`);
    expect((await user.json("verify")).verdict).toBe("done");
    expect((await user.json("audit")).verdict).toBe("done");
  });

  test("with a read-only temporary folder is told so", async () => {
    const user = asOrdinaryUser(sampleProject(MENU));
    user.sh("chmod a-w ../tmp");
    expectClearError(await user.run("freeze"), /Point TMPDIR at/);
  });

  test("is left no folder that a criterion made read-only in a copy", async () => {
    const closing = "[[ $PWD != $TMPDIR/* ]] || { mkdir -p cache/a; chmod 500 cache; }; node --test";
    const user = asOrdinaryUser(sampleProject(CART, { criterion: `\`${closing}\` → 0 failed` }));
    user.sh(`goalcheck freeze; ${FIX_AND_EDIT}`);
    expect((await user.json("verify")).verdict).toBe("done");
  });

  test.runIf(process.getuid?.() === 0)("who cannot read a frozen file gets no done", async () => {
    const user = asOrdinaryUser(sampleProject(MENU, { lines: ["Frozen: `README.md`"] }));
    user.sh(`goalcheck freeze; ${MENU.fix}; echo '# Manu' > README.md; chmod 0 README.md`);
    expect((await user.json("verify")).verdict).toBe("tampered");
  });
});
