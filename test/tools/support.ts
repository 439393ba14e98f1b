import { stripVTControlCharacters } from "node:util";
import type { Call, Route } from "../../src/shell/types.ts";
import { readSummary } from "../../src/tools/index.ts";
import { memoryFiles } from "../shell/memory-files.ts";

function call(command: string): Call {
  const [program = "", ...args] = command.split(" ");
  return { program, args, folder: "", assigns: {}, isPythonModule: false };
}

export function route(...commands: string[]): Route {
  return { calls: commands.map(call), steps: [], scripts: [], programs: [] };
}

export function summarise(stdout: string | string[], { stderr = "", exitCode = 0, commands = [] as string[] } = {}) {
  const streams = { stdout: [stdout].flat(), stderr: [stderr], both: [stdout, stderr].flat() };
  const pieces = (stream: keyof typeof streams) => streams[stream].map(stripVTControlCharacters);
  return readSummary(
    { pieces },
    { route: route(...commands), exitCode, tree: { root: "/project", files: memoryFiles({}) } },
  );
}
