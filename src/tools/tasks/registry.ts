import { bash } from "./bash.ts";
import { bun } from "./bun.ts";
import { bundler } from "./bundler.ts";
import { compilers } from "./compilers.ts";
import { git } from "./git.ts";
import { interpreters } from "./interpreters.ts";
import { just } from "./just.ts";
import { make } from "./make/targets.ts";
import { monorepos } from "./monorepos.ts";
import { node } from "./node.ts";
import { npm } from "./npm.ts";
import { pnpm } from "./pnpm.ts";
import { python } from "./python.ts";
import { pythonEnvironments } from "./python-environments.ts";
import { concurrently, runAll } from "./run-all.ts";
import { services } from "./services.ts";
import { system } from "./system.ts";
import type { TaskTool } from "./types.ts";
import { uv } from "./uv.ts";
import { wrappers } from "./wrappers.ts";
import { yarn } from "./yarn.ts";

export const TASK_TOOLS: TaskTool[] = [
  bash,
  bun,
  bundler,
  compilers,
  concurrently,
  git,
  interpreters,
  just,
  make,
  monorepos,
  node,
  npm,
  pnpm,
  python,
  pythonEnvironments,
  runAll,
  services,
  system,
  uv,
  wrappers,
  yarn,
].flat();

/** The tool that a program's base name stands for. */
export function taskToolFor(program: string): TaskTool | undefined {
  return TASK_TOOLS.find(({ programs }) => programs.test(program));
}
