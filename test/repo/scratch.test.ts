import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withScratch } from "../../src/repo/scratch.ts";
import { startScript } from "../run/support.ts";
import { scratchFolder, writeFiles } from "../support/project.ts";

/** Uses a scratch folder in another process, as a user whom permissions bind. */
function start(temporary, body) {
  chmodSync(temporary, 0o777);
  const script = `import * as fs from "node:fs"; import { withScratch } from "./src/repo/scratch.ts";
    if (process.getuid() === 0) process.setuid(65534);
    withScratch(async (folder) => {
      fs.mkdirSync(folder + "/locked"); fs.writeFileSync(folder + "/locked/file", ""); fs.chmodSync(folder + "/locked", 0o500);
      ${body}
    });`;
  return startScript(script, { env: { ...process.env, TMPDIR: temporary } });
}

test("the folder is private, and is removed when its use fails", async () => {
  let path = "";
  const use = async (folder) => {
    path = folder;
    writeFiles(folder, { "a/b": "" });
    throw new Error(`mode ${(statSync(folder).mode & 0o777).toString(8)}`);
  };
  await expect(withScratch(use)).rejects.toThrow("mode 700");
  expect(existsSync(path)).toBe(false);
});

test.each([
  ["returns", ""],
  ["exits", "process.exit(0);"],
  ["is killed", "await new Promise((resolve) => setTimeout(resolve, 300)); process.kill(process.pid, 'SIGKILL');"],
])("nothing is left when the process %s", async (_, body) => {
  const temporary = scratchFolder();
  const [code] = await once(start(temporary, body), "exit");
  expect(code).not.toBe(1);
  await expect.poll(() => readdirSync(temporary), { timeout: 30_000 }).toEqual([]);
});

test("the next run sweeps what a killed one left, and nothing else", async () => {
  const temporary = scratchFolder();
  writeFiles(temporary, { "goalcheck-elsewhere-999999999-abcdef/file": "" });
  const living = start(
    temporary,
    "console.log(folder); await new Promise((resolve) => process.stdin.on('end', resolve).resume());",
  );
  const inUse = String(await once(living.stdout, "data")).trim();
  await once(start(temporary, "process.kill(process.pid, 'SIGKILL');"), "exit");
  expect(readdirSync(temporary)).toHaveLength(3);

  await once(start(temporary, ""), "exit");
  const left = readdirSync(temporary).map((name) => join(temporary, name));
  expect(left.sort()).toEqual([inUse, join(temporary, "goalcheck-elsewhere-999999999-abcdef")].sort());
  living.stdin.end();
  await once(living, "exit");
});
