import type { Route } from "../../shell/types.ts";
import { bash } from "./bash.ts";
import { bun } from "./bun.ts";
import { bundler } from "./bundler.ts";
import { compilers } from "./compilers.ts";
import { deno } from "./deno.ts";
import { docker } from "./docker/docker.ts";
import { git } from "./git.ts";
import { interpreters } from "./interpreters.ts";
import { just } from "./just/just.ts";
import { lerna } from "./lerna.ts";
import { make } from "./make/targets.ts";
import { node } from "./node.ts";
import { nox } from "./nox.ts";
import { npm } from "./npm.ts";
import { nx } from "./nx/nx.ts";
import { pnpm } from "./pnpm.ts";
import { python } from "./python.ts";
import { pythonEnvironments } from "./python-environments.ts";
import { rake } from "./rake.ts";
import { concurrently, runAll } from "./run-all.ts";
import { services } from "./services.ts";
import { system } from "./system.ts";
import { task } from "./task/task.ts";
import { tox } from "./tox/tox.ts";
import { turbo } from "./turbo.ts";
import type { TaskTool } from "./types.ts";
import { uv } from "./uv.ts";
import { wrappers } from "./wrappers.ts";
import { yarn } from "./yarn.ts";

let all: TaskTool[] | undefined;

/** A function, so that a command of shell built-ins loads none of them. */
export function taskTools(): TaskTool[] {
  all ??= [
    // Where several offer a test task, the first counts: one that is written by hand mostly wraps the others.
    just,
    task,
    make,
    rake,
    deno,
    turbo,
    nx,
    tox,
    nox,
    docker,

    bash,
    bun,
    bundler,
    compilers,
    concurrently,
    git,
    interpreters,
    lerna,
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
  return all;
}

/** The task tools that a command goes through. */
export function taskToolsOn({ programs, calls }: Route): TaskTool[] {
  const names = [...programs, ...calls.map(({ program }) => program)];
  if (names.length === 0) return [];
  return taskTools().filter((tool) => names.some((name) => tool.programs.test(name)));
}

/** Whether a command runs something where no copy of the tree is seen. */
export function missesTheCopy({ calls }: Route): boolean {
  return calls.some((call) => taskToolFor(call.program)?.missesTheCopy?.(call));
}

/** The tool that a program's base name stands for. */
export function taskToolFor(program: string): TaskTool | undefined {
  return taskTools().find(({ programs }) => programs.test(program));
}
