import type { Files } from "../repo/files.ts";
import { folderAt } from "../tools/folder.ts";
import { RUNNERS } from "../tools/index.ts";
import { packageChecks } from "../tools/tasks/packages/detect.ts";
import { TASK_TOOLS } from "../tools/tasks/registry.ts";

/** The commands by which a folder's project checks itself. A task that is not `isUsable` gives way to the runners. */
export function detectChecks(files: Files, path: string, isUsable = (_command: string): boolean => true): string[] {
  const folder = folderAt(files, path);
  const offers = TASK_TOOLS.flatMap((tool) => tool.detect?.(folder) ?? []);
  const [tests, lint] = (["tests", "lint"] as const).map((kind) =>
    offers.flatMap((tasks) => tasks[kind] ?? []).find(isUsable),
  );
  // A test task wraps the same tools, with the options that the project wants.
  const checks = tests ?? [...packageChecks(folder), ...RUNNERS.flatMap((runner) => runner.detect?.(folder) ?? [])];
  return [checks, lint ?? []].flat();
}
