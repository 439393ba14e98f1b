import type { Files } from "../repo/files.ts";
import { folderAt } from "../tools/folder.ts";
import { RUNNERS } from "../tools/index.ts";
import { packageChecks } from "../tools/tasks/packages/detect.ts";
import { taskTools } from "../tools/tasks/registry.ts";

/** What this machine can run. */
export interface Machine {
  isInstalled(program: string): boolean;
  /** A task that is not gives way to the runners that it wraps. */
  isUsable(command: string): boolean;
}

const ANY_MACHINE: Machine = { isInstalled: () => true, isUsable: () => true };

/** The commands by which a folder's project checks itself. */
export function detectChecks(files: Files, path: string, { isInstalled, isUsable }: Machine = ANY_MACHINE): string[] {
  const folder = folderAt(files, path, isInstalled);
  const offers = taskTools().flatMap((tool) => tool.detect?.(folder) ?? []);
  const [tests, lint] = (["tests", "lint"] as const).map((kind) =>
    offers.flatMap((tasks) => tasks[kind] ?? []).find(isUsable),
  );
  // A test task wraps the same tools, with the options that the project wants.
  const checks = tests ?? [...packageChecks(folder), ...RUNNERS.flatMap((runner) => runner.detect?.(folder) ?? [])];
  return [checks, lint ?? []].flat();
}
