import { readFileSync } from "node:fs";
import { posix } from "node:path";
import fastGlob from "fast-glob";
import { expect, test } from "vitest";

/** The parts of repo/ that touch neither git nor the disk. */
const PURE_REPO = ["digest", "files", "identity", "paths", "patterns"].map((name) => `repo/${name}.ts`);
const SYSTEM = ["node:fs", "node:child_process", "node:net", "node:os", "node:worker_threads"];

/** What each folder may load, besides itself and the files at the top of src/. Types may come from anywhere. */
const MAY_IMPORT = {
  shell: [...PURE_REPO],
  source: [...PURE_REPO, "node:fs"],
  tools: ["shell", "source", "repo", "run/secrets.ts", ...SYSTEM],
  expect: ["shell", "tools"],
  goal: ["expect", "shell", "tools", ...PURE_REPO],
  protect: ["lock", "shell", "source", "tools", ...PURE_REPO],
  lock: ["expect", "goal", "protect", ...PURE_REPO],
  policy: ["expect", "lock", "protect", "shell", "source", "tools", ...PURE_REPO],
  lint: ["expect", "goal", "protect", "shell", "tools", ...PURE_REPO],
  init: ["goal", "protect", "report", "shell", "tools", ...PURE_REPO],
  audit: ["policy", "protect", "source", "tools", ...PURE_REPO],
  drill: ["audit", "expect", "policy", "protect", "shell", "source", "tools", ...PURE_REPO],
  report: ["expect", "goal", "lint", "lock", "policy", "protect", "run/secrets.ts"],
  repo: ["run/pattern.ts", ...SYSTEM],
  run: ["repo", "shell", "tools", ...SYSTEM],
  state: ["policy", "repo", "run/logs.ts", ...SYSTEM],
  hosts: ["repo", ...SYSTEM],
  cli: ["../package.json", "app", "hosts", "lint", "policy", "repo", "report", ...SYSTEM],
};

const IMPORT = /^(?:import|export) (?!type )[^;]*?from "([^"]+)"|import\("([^"]+)"\)/gm;

function importsOf(file: string): string[] {
  return [...readFileSync(`src/${file}`, "utf8").matchAll(IMPORT)]
    .map(([, fixed, dynamic]) => fixed ?? dynamic)
    .flatMap((name) =>
      name.startsWith(".") ? posix.join(posix.dirname(file), name) : SYSTEM.filter((one) => name.startsWith(one)),
    );
}

const files = fastGlob.sync("*/**/*.ts", { cwd: "src" });

test("every folder but app/ has its rule", () => {
  const folders = new Set(files.map((file) => file.split("/")[0]));
  expect([...folders].sort()).toEqual(["app", ...Object.keys(MAY_IMPORT)].sort());
});

test.each(Object.entries(MAY_IMPORT))("%s/ imports only what it may", (folder, allowed) => {
  const isAllowed = (name: string) =>
    /^\w+\.ts$/.test(name) || [folder, ...allowed].some((entry) => name === entry || name.startsWith(`${entry}/`));
  const own = files.filter((file) => file.startsWith(`${folder}/`));
  const breaches = own.flatMap((file) =>
    importsOf(file).flatMap((name) => (isAllowed(name) ? [] : `${file} → ${name}`)),
  );
  expect(breaches).toEqual([]);
});

test("no rule is handed something through which it could reach the disk", () => {
  const reachesOut = (file: string) => /from "[./]+\/(?:app|cli|state)\//.test(readFileSync(`src/${file}`, "utf8"));
  expect(files.filter((file) => file.startsWith("policy/") && reachesOut(file))).toEqual([]);
});
