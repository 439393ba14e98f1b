import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Environment, Output } from "../../run/types.ts";
import { cargo } from "../known/cargo/names.ts";
import { go } from "../known/go/names.ts";
import type { TestReport } from "../results.ts";
import { withAdditions } from "./environment.ts";
import { readEvents } from "./events.ts";
import { watchJunitFiles } from "./junit.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";
import { toReport } from "./report.ts";
import type { Hook, NameContext } from "./types.ts";

const HOOKS: Hook[] = [python, node, go, cargo];

export interface NameChannel {
  /** What the command has to run with. */
  env: Environment;
  /** After the command has ended. Null when no channel produced anything. */
  read(output: Output): TestReport | null;
}

/** Arranges to learn each test's result by name, without changing the command. */
export function openNameChannel(context: NameContext): NameChannel {
  const installed = HOOKS.filter((hook) => hook.runners.some((runner) => context.runners.includes(runner)))
    .map((hook) => ({ hook, additions: hook.install(context) }))
    .filter(({ additions }) => additions.length > 0);
  const additions = installed.flatMap((entry) => entry.additions);
  const events = join(context.scratch, "events");
  if (installed.length > 0) mkdirSync(events);
  const readJunitFiles = watchJunitFiles(context);

  return {
    env: installed.length > 0 ? withAdditions(context, additions) : context.env,
    read(output) {
      const hooked = installed.flatMap(({ hook }) => hook.read?.(context, output) ?? []);
      if (installed.length > 0) hooked.push(...readEvents(events));
      // A JUnit file from a hooked runner would only repeat its tests under other names.
      const runs = hooked.length > 0 ? hooked : readJunitFiles();
      return runs.length > 0 ? toReport(runs, context.root) : null;
    },
  };
}

export function givesNames(runner: string): boolean {
  return HOOKS.some(({ runners }) => runners.includes(runner));
}
