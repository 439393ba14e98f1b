import type { Files } from "../repo/files.ts";
import { runnersOn } from "../tools/index.ts";
import { traceRoute } from "../tools/tasks/trace.ts";

/**
 * The criteria of a feature, for the checks that a project has: nothing that passes breaks, and new tests prove the new
 * work. They freeze whether the checks are green or red. Null if no check has tests that can be counted.
 */
export function featureCriteria(commands: string[], folder: string, files: Files): string[] | null {
  const kinds = commands.map((command) => runnersOn(traceRoute(command, folder, files)).map(({ kind }) => kind));
  const proving = kinds.findIndex((each) => each.includes("tests"));
  if (proving < 0) return null;
  return commands.map((command, index) => {
    if (index === proving) return `${command} → no new failures, at least 1 new test`;
    if (kinds[index]?.includes("tests")) return `${command} → no new failures`;
    return kinds[index]?.includes("lint") ? `${command} → no new errors` : command;
  });
}
