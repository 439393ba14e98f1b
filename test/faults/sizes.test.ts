import { existsSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kinds } from "../support/project.ts";
import { frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { expectNoStackTrace, startJob, stateFiles, tracelessly } from "./support.ts";

const MB = 2 ** 20;
const NOTE_PEAK = `process.on("exit", () =>
  require("node:fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS * 1024)));`;

/** Runs a command with --json, and demands that goalcheck's own memory stays flat. */
function inFlatMemory(repo, command) {
  repo.write({ "../note-peak.cjs": NOTE_PEAK });
  const result = repo.json([command], { env: { NODE_OPTIONS: `--require ${repo.home}/note-peak.cjs` } });
  expect(Number(repo.read("../peak")) / MB).toBeLessThan(200);
  return result;
}

test("a closed output pipe changes neither the exit code nor the clean-up", async () => {
  const repo = sampleProject(MENU);
  const unheard = (command) =>
    tracelessly(repo, async () => {
      const { child, ended } = startJob(repo, [command]);
      child.stdout.destroy();
      child.stderr.destroy();
      return (await ended).status;
    });
  expect(await unheard("freeze")).toBe(0);
  repo.sh(MENU.fix);
  expect(await unheard("verify")).toBe(0);
  repo.sh(MENU.weaken);
  expect(await unheard("verify")).toBe(3);
});

test.runIf(existsSync("/dev/full"))("a verdict that could not be written out is an error, and says so", () => {
  const repo = frozenSample(MENU);
  repo.sh(MENU.fix);
  const result = repo.try("goalcheck verify --json > /dev/full");
  expectNoStackTrace(result);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("ENOSPC") });
});

test("binary output is searched, and is never printed as it is", () => {
  const everyByte = Buffer.from(Array.from({ length: 512 }, (_, index) => index % 256));
  const repo = frozenSample(MENU, {
    criterion: "`cat noise.bin; echo; cat noise.bin >&2; ./validate.sh` → `VALID`",
    files: { "noise.bin": everyByte },
  });
  const { stdout, status } = repo.run(["verify"]);
  expect(status).toBe(1);
  expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  repo.sh(MENU.fix);
  expect(repo.verify().verdict).toBe("done");
});

test("a line of 100 MB is read to its end in flat memory, and its log is cut", () => {
  const flood = `grep -q dessert menu.txt && head -c ${100 * MB} /dev/zero | tr '\\0' x; printf ' '; ./validate.sh`;
  const repo = frozenSample(MENU, { criterion: `\`${flood}\` → \`VALID\`` });
  repo.sh(MENU.fix);
  const verdict = inFlatMemory(repo, "verify");
  expect(verdict.verdict).toBe("done");
  expect(JSON.stringify(verdict).length).toBeLessThan(10_000);
  expect(stateFiles(repo).filter((file) => statSync(file).size > 2 * MB)).toEqual([]);
});

test("a frozen file of 2 GB is hashed to its last byte in flat memory", () => {
  const repo = sampleProject(MENU, { lines: ["Frozen: `data.bin`"], before: "touch data.bin" });
  truncateSync(join(repo.root, "data.bin"), 2048 * MB);
  expect(inFlatMemory(repo, "freeze").frozenFiles).toContain("data.bin");
  repo.sh(`${MENU.fix}; printf x | dd of=data.bin bs=1 seek=${2048 * MB - 1} conv=notrunc`);
  expect(kinds(inFlatMemory(repo, "verify"))).toEqual(["frozen-changed"]);
});

test("a huge file in git is not read into memory", () => {
  const repo = frozenSample(MENU, { lines: ["Only: `menu.txt`"] });
  repo.sh("touch data.bin; echo more >> README.md");
  truncateSync(join(repo.root, "data.bin"), 200 * MB);
  repo.sh("git -c core.compression=1 add data.bin README.md");
  expect(inFlatMemory(repo, "gate").findings.map(({ path }) => path)).toEqual(["README.md", "data.bin"]);
});
