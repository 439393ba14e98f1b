// What the copy costs in a large repository, as ratios to `git status` within one run.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { buildSync } from "esbuild";

const FILES = 100_000;
const ROUNDS = 9;
const TARGET = 4;
const TEST = 'require("node:test")("is on", () => require("node:assert").ok(require("../flag.js")));\n';
/** Takes a copy in a process of its own, as a verify does, edits a file there, and prints the milliseconds. */
const TAKE_COPY = `
import { withCopy } from "./src/repo/copy/index.ts";
import { openRepository } from "./src/repo/repository.ts";
const start = performance.now();
await withCopy(openRepository("."), { ignored: "all" }, async (copy) => copy.put("flag.js", null));
console.log(performance.now() - start);`;

const scratch = mkdtempSync(join(tmpdir(), "goalcheck-bench-"));
const project = join(import.meta.dirname, "..");
const env = { ...process.env, XDG_STATE_HOME: join(scratch, "state"), XDG_CACHE_HOME: join(scratch, "cache") };
const takeCopy = join(scratch, "take-copy.mjs");

const run = (cwd, file, ...args) => execFileSync(file, args, { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
const copyMs = (root) => Number(run(root, process.execPath, takeCopy));
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

function timed(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** The measures take turns and the fastest round of each counts, since other work on the machine only ever adds time. */
function fastest(measures) {
  const rounds = Array.from({ length: ROUNDS }, () => measures.map((measure) => measure()));
  return measures.map((_, index) => Math.min(...rounds.map((round) => round[index])));
}

function benchProject(root) {
  const first = copyMs(root);
  const [warm] = fastest([() => copyMs(root)]);
  console.log(`${root}: the first copy takes ${seconds(first)}, a warm one ${seconds(warm)}.`);
}

async function benchLargeTree(root) {
  const goalcheck = (command) => run(root, process.execPath, join(project, "bin/goalcheck.js"), command);
  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  for (let n = 0; n < FILES; n++) write(`src/d${n % 499}/m${n}.js`, `// ${n}\n`.repeat(100));
  write("GOAL.md", "## Acceptance criteria\n\n- `node --test test/flag.test.js` → 1 passed\n");
  write("test/flag.test.js", TEST);
  write("flag.js", "module.exports = false;\n");
  // Git reads again each file that is as young as its index.
  await setTimeout(1000);
  const git = (...args) => run(root, "git", "-c", "gc.auto=0", "-c", "user.name=b", "-c", "user.email=b@b", ...args);
  git("init", "-q");
  git("add", "--all");
  git("commit", "-qm", "start");
  goalcheck("freeze");
  write("flag.js", "module.exports = true;\n");

  const first = copyMs(root);
  const verify = (test) => () => {
    write("test/flag.test.js", test);
    return timed(() => goalcheck("verify"));
  };
  const [status, warm, plain, edited] = fastest([
    () => timed(() => git("status", "--short")),
    () => {
      appendFileSync(join(root, "flag.js"), "\n");
      return copyMs(root);
    },
    verify(TEST),
    verify(`${TEST}require("node:assert").ok(true);\n`),
  ]);
  const report = (label, ms) => console.log(`${label}: ${seconds(ms)}, ${(ms / status).toFixed(1)} × git status`);
  report("The first copy", first);
  report(`A warm copy (target ${TARGET} ×)`, warm);
  report("What an edited test adds to a verify, its experiments included", edited - plain);
  if (warm > TARGET * status) process.exitCode = 1;
}

try {
  const stdin = { contents: TAKE_COPY, resolveDir: project };
  buildSync({ stdin, outfile: takeCopy, bundle: true, platform: "node", format: "esm" });
  const projects = process.argv.slice(2);
  if (projects.length > 0) projects.forEach(benchProject);
  else await benchLargeTree(join(scratch, "repo"));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
