import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Environment, Output } from "../../run/types.ts";
import { runnersNamed } from "../registry.ts";
import type { TestReport } from "../results.ts";
import { withAdditions } from "./environment.ts";
import { readEvents } from "./events.ts";
import { watchJunitFiles } from "./junit.ts";
import { toReport } from "./report.ts";
import type { NameContext } from "./types.ts";

export interface NameChannel {
  /** What the command has to run with. */
  env: Environment;
  /** After the command has ended. Null when no channel produced anything. */
  read(output: Output): TestReport | null;
}

/** Arranges to learn each test's result by name, without changing the command. */
export function openNameChannel(context: NameContext): NameChannel {
  const channels = runnersNamed(context.runners).flatMap(({ names }) => names ?? []);
  const installed = [...new Set(channels.flatMap((channel) => ("hook" in channel ? [channel.hook] : [])))]
    .map((hook) => ({ hook, additions: hook.install(context) }))
    .filter(({ additions }) => additions.length > 0);
  const listeners = channels.flatMap((channel) => ("listen" in channel ? [channel.listen(context)] : []));
  const additions = [...installed, ...listeners].flatMap((entry) => entry.additions ?? []);
  const events = join(context.scratch, "events");
  if (installed.length > 0) mkdirSync(events);
  const readJunitFiles = watchJunitFiles(
    context,
    channels.flatMap((channel) => ("reports" in channel ? channel.reports : [])),
  );

  return {
    env: additions.length > 0 ? withAdditions(context, additions) : context.env,
    read(output) {
      const hooked = installed.flatMap(({ hook }) => hook.read?.(context, output) ?? []);
      if (installed.length > 0) hooked.push(...readEvents(events));
      hooked.push(...channels.flatMap((channel) => ("printed" in channel ? channel.printed(context, output) : [])));
      // A JUnit file from a hooked runner would only repeat its tests under other names.
      const named = hooked.length > 0 ? [] : readJunitFiles();
      const runs = named.length > 0 ? named : [...hooked, ...listeners.flatMap((listener) => listener.read())];
      return runs.length > 0 ? toReport(runs, context.root) : null;
    },
  };
}

export function givesNames(runner: string): boolean {
  return runnersNamed([runner]).some(({ names }) => names);
}
