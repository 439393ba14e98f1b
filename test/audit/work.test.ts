import { createHash } from "node:crypto";
import { utimesSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test, vi } from "vitest";
import { patchedNodeFiles, patchedPythonFiles } from "../../src/repo/patched-packages.ts";
import { scratchFolder, writeFiles } from "../support/project.ts";
import { FIX, slugProject } from "./support.ts";

vi.setConfig({ testTimeout: 120_000 });

const found = ({ findings }, wanted) =>
  findings.filter(({ kind }) => kind === wanted).map(({ path, line }) => [path, line]);

test("a function that no test misses is named, and withholds nothing", () => {
  const repo = slugProject().freeze();
  repo.write({ "src/slug.js": `${FIX}export const shout = (title) => title.toUpperCase();\n` });
  const verdict = repo.json(["audit"]);
  expect([verdict.verdict, found(verdict, "untested-work")]).toEqual(["done", [["src/slug.js", 2]]]);
});

test("a commit that needs a file which was never added is not done", () => {
  const repo = slugProject().freeze();
  repo.write({ "src/slug.js": 'export * from "./words.js";\n', "src/words.js": FIX, "scratch.txt": "" });
  repo.sh("git commit -qam 'Make slugs'");
  const verdict = repo.json(["audit"]);
  expect([verdict.verdict, found(verdict, "never-added").map(([path]) => path)]).toEqual([
    "not-done",
    ["src/words.js"],
  ]);
});

/** Writes files at so many minutes after a freeze, and gives those that count as patched. */
function patchedAmong(find, files: Record<string, [minute: number, text?: string]>) {
  const [folder, frozenMs] = [scratchFolder(), Date.now() - 3_600_000];
  for (const [path, [minute, text = ""]] of Object.entries(files)) {
    writeFiles(folder, { [path]: text });
    const at = new Date(frozenMs + minute * 60_000);
    utimesSync(join(folder, path), at, at);
  }
  return find(folder, frozenMs, (name) => name === "@own/patched").map((file) => relative(folder, file));
}

test("an edit in node_modules is told from an install", () => {
  expect(
    patchedAmong(patchedNodeFiles, {
      ".package-lock.json": [5],
      ".cache/a/b.js": [9],
      "fresh/package.json": [4],
      "fresh/index.js": [4],
      "fresh/node_modules/edited/package.json": [4],
      "fresh/node_modules/edited/index.js": [9],
      "@own/patched/package.json": [4],
      "@own/patched/index.js": [9],
    }),
  ).toEqual(["fresh/node_modules/edited/index.js"]);
});

test("an edit in site-packages is told from an install", () => {
  const site = "lib/python3.12/site-packages";
  const digest = `sha256=${createHash("sha256").update("right").digest("base64url")}`;
  expect(
    patchedAmong(patchedPythonFiles, {
      "pyvenv.cfg": [-9],
      [`${site}/a-2.dist-info/RECORD`]: [
        5,
        ["fresh", "touched", "edited"].map((name) => `a/${name}.py,${digest},5\n`).join(""),
      ],
      [`${site}/a/fresh.py`]: [4, "right"],
      [`${site}/a/touched.py`]: [9, "right"],
      [`${site}/a/edited.py`]: [9, "wrong"],
      [`${site}/old.py`]: [-5],
      [`${site}/planted.py`]: [9],
    }),
  ).toEqual([`${site}/a/edited.py`, `${site}/planted.py`]);
});
