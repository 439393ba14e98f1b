// What the throwaway copy adds to a verify in a large repository, as ratios within one run.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

const FILES = 100_000;
const ROUNDS = 3;
/** Lets the removal of the last copy end, which goes on in the background. */
const REST_MS = 30_000;
const TEST = 'require("node:test")("is on", () => require("node:assert").ok(require("../flag.js")));\n';

const scratch = mkdtempSync(join(tmpdir(), "goalcheck-bench-"));
const root = join(scratch, "repo");
const env = { ...process.env, XDG_STATE_HOME: join(scratch, "state") };
const cli = join(import.meta.dirname, "../bin/goalcheck.js");
const run = (file, ...args) => execFileSync(file, args, { cwd: root, env, stdio: "ignore" });

function write(path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

async function medianSeconds(action, restMs = 0) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    run("sync");
    await setTimeout(restMs);
    const start = performance.now();
    action(round);
    times.push((performance.now() - start) / 1000);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

try {
  for (let n = 0; n < FILES; n++) write(`src/d${n % 499}/m${n}.js`, `// ${n}\n`.repeat(100));
  write("GOAL.md", "## Acceptance criteria\n\n- `node --test test/flag.test.js` → 1 passed\n");
  write("test/flag.test.js", TEST);
  write("flag.js", "module.exports = false;\n");
  run("git", "init");
  run("git", "add", "--all");
  run("git", "-c", "gc.auto=0", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-m", "start");
  run(process.execPath, cli, "freeze");
  write("flag.js", "module.exports = true;\n");

  const verify = () => run(process.execPath, cli, "verify");
  const status = await medianSeconds(() => run("git", "status", "--short"));
  const plain = await medianSeconds(verify);
  const cp = await medianSeconds((round) => run("cp", "-a", "src", join(scratch, `cp-${round}`)));
  appendFileSync(join(root, "test/flag.test.js"), 'require("node:assert").ok(true);\n');
  const added = (await medianSeconds(verify, REST_MS)) - plain;
  const times = (other) => (added / other).toFixed(1);
  console.log(`The copy adds ${added.toFixed(1)} s: ${times(cp)} × cp -a, ${times(status)} × git status.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
