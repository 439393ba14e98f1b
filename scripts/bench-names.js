// What goalcheck adds to a suite of very many tests that it follows by name, against that suite alone.
// npm run bench:names -- [TESTS]. GOALCHECK names the bin/goalcheck.js of another build to measure.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const TESTS = Number(process.argv[2] ?? 200_000);
const FILES = 10;
/** CPU as a share of the suite's own, and the peak of goalcheck's process. */
const TARGET = { share: 8 / 7, megabytes: 278 };
const SUITE = "python3 -B -m unittest";

const scratch = mkdtempSync(join(tmpdir(), "goalcheck-bench-"));
const root = join(scratch, "repo");
const entry = process.env.GOALCHECK ?? join(import.meta.dirname, "../bin/goalcheck.js");
const env = { ...process.env, XDG_STATE_HOME: join(scratch, "state"), XDG_CACHE_HOME: join(scratch, "cache") };
const [probe, usage] = [join(scratch, "probe.cjs"), join(scratch, "usage.json")];

const bash = (script, ...args) => execFileSync("bash", ["-ec", script, "bash", ...args], { cwd: root, env }).toString();
const write = (path, text) => writeFileSync(join(root, path), text);

/** The CPU seconds of a command and of all that it starts. Unlike the time on the clock, other work adds little to it. */
function cpuOf(command, ...args) {
  const children = bash(`${command} > /dev/null; times`, ...args).split("\n")[1];
  return [...children.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + 60 * m + Number(s), 0);
}

function layOutProject() {
  mkdirSync(root);
  for (let file = 0; file < FILES; file++) {
    const tests = `import unittest
from double import double

class Doubling(unittest.TestCase):
    pass

for n in range(${file}, ${TESTS}, ${FILES}):
    setattr(Doubling, f"test_doubles_the_number_{n}", lambda self, n=n: self.assertEqual(double(n), 2 * n))
`;
    write(`test_part${file}.py`, tests);
  }
  write("double.py", "def double(n):\n    return 0 if n == 7 else n + n\n");
  write("GOAL.md", `## Acceptance criteria\n\n- \`${SUITE}\` → 0 failed\n`);
  bash("git init -q; git add --all; git -c user.name=b -c user.email=b@b commit -qm start");
  const record = `require("fs").writeFileSync(${JSON.stringify(usage)}, JSON.stringify(process.resourceUsage()))`;
  writeFileSync(probe, `process.on("exit", () => ${record});`);
}

function measure(command) {
  const all = cpuOf(`"$1" --require "$2" "$3" ${command}`, process.execPath, probe, entry);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usage, "utf8"));
  return { command, all, own: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

try {
  layOutProject();
  const freeze = measure("freeze");
  write("double.py", "def double(n):\n    return n + n\n");
  const alone = cpuOf(`${SUITE} 2> /dev/null`);
  console.log(`${TESTS} tests alone: ${alone.toFixed(1)} s of CPU`);
  for (const { command, all, own, megabytes } of [freeze, measure("verify")]) {
    const cpu = `${own.toFixed(1)} s in goalcheck's process, ${(own / alone).toFixed(2)} × the suite`;
    console.log(`${command}: ${cpu}; ${(all / alone).toFixed(2)} × with the suite; peak ${megabytes.toFixed(0)} MB`);
    if (own > TARGET.share * alone || megabytes > TARGET.megabytes) process.exitCode = 1;
  }
} finally {
  if (!process.env.KEEP) rmSync(scratch, { recursive: true, force: true });
}
