import { runsTests } from "../../goal/criteria/lead.ts";
import { identify } from "../../goal/identity.ts";
import { toSpan } from "../../goal/markdown/spans.ts";
import { type Draft, draft } from "../../goal/part.ts";
import type { Goal } from "../../goal/types.ts";
import { type FoundCommand, findCommands } from "../../init/projects.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { isInstalled } from "../../run/programs.ts";

const TOLERANT = "no regressions";

/**
 * Backs a spec that leaves work to the owner, and runs no tests, with the project's own checks. They may be red
 * already. No line of the spec holds them, so they run from the lock.
 */
export function withProjectChecks(goal: Goal, root: string): { goal: Goal; commands: string[] } {
  const { terms } = goal;
  const own = terms.criteria.flatMap(({ command }) => command ?? []);
  if (terms.wording === undefined || own.length === terms.criteria.length || own.some(runsTests))
    return { goal, commands: [] };

  const found = findCommands(diskFiles(root), terms.folder, isInstalled).filter(
    ({ command }) => !own.includes(command),
  );
  const criteria = [...terms.criteria, ...identify(found.map((each) => toDraft(each, goal)))];
  return { goal: { ...goal, terms: { ...terms, criteria } }, commands: found.map(({ command }) => command) };
}

function toDraft({ command, folder }: FoundCommand, { path, terms }: Goal): Draft {
  return draft({
    file: path,
    line: 1,
    layer: "regression",
    text: `The project's own check: ${toSpan(command)} → ${TOLERANT}`,
    command,
    expectation: TOLERANT,
    folder: folder === terms.folder ? null : folder,
    isTransient: true,
    section: "the project's own checks",
  });
}
