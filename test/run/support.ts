import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { runCommand } from "../../src/run/command.ts";
import { ROOT, scratchFolder } from "../support/project.ts";

export async function run(command, options = {}) {
  const launch = { cwd: scratchFolder(), logFolder: scratchFolder(), timeoutMs: 60_000, memoryBytes: null, ...options };
  const execution = await runCommand({ ...launch, command, env: { ...process.env, ...options.env } });
  const text = (stream) => [...execution.output.pieces(stream)].join("");
  return { ...execution, ...launch, code: execution.ending.code, text };
}

export function isRunning(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(Number(pid))], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

/** Runs a script that imports from src/ in a process of its own, which a test may kill. */
export function startScript(contents, options = {}) {
  const outfile = join(scratchFolder(), "script.cjs");
  // The main file of jsonc-parser is a UMD module, which a bundler cannot follow.
  const alias = { "jsonc-parser": "jsonc-parser/lib/esm/main.js" };
  buildSync({
    stdin: { contents, resolveDir: ROOT },
    outfile,
    alias,
    bundle: true,
    platform: "node",
    logLevel: "error",
  });
  return spawn(process.execPath, [outfile], options);
}
