import { runsTests } from "../../goal/criteria/lead.ts";
import { identify } from "../../goal/identity.ts";
import { toSpan } from "../../goal/markdown/spans.ts";
import { draft } from "../../goal/part.ts";
import type { Goal } from "../../goal/types.ts";
import { detectChecks } from "../../init/detect.ts";
import type { Files } from "../../repo/files.ts";

/**
 * Backs a spec that runs no tests with the project's own checks, which may be red already. No line of the spec holds
 * them, so they run from the lock.
 */
export function withProjectChecks(goal: Goal, files: Files): { goal: Goal; commands: string[] } {
  const { path, terms } = goal;
  const own = terms.criteria.flatMap(({ command }) => command ?? []);
  const isWhole = own.some(runsTests) || (own.length > 0 && own.length === terms.criteria.length);
  const needsThem = terms.wording !== undefined && terms.criteria.length > 0 && !isWhole;
  const commands = needsThem ? detectChecks(files, terms.folder).filter((command) => !own.includes(command)) : [];
  const drafts = commands.map((command) => {
    const text = `The project's own check: ${toSpan(command)} → no regressions`;
    return draft({
      file: path,
      line: 1,
      layer: "regression",
      text,
      command,
      expectation: "no regressions",
      isTransient: true,
    });
  });
  return { goal: { ...goal, terms: { ...terms, criteria: [...terms.criteria, ...identify(drafts)] } }, commands };
}
