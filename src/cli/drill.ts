import type { Command } from "commander";
import type { DrillOptions } from "../app/drill.ts";
import { COPIES_HELP, timeLimitOption } from "./audit.ts";
import { GOAL_ARGUMENT, jobsOption, jsonOption } from "./options.ts";
import { attended, printJson } from "./output.ts";

const EXIT_CODES = { held: 0, open: 1, incomplete: 2 };

const HELP = `
${COPIES_HELP}
Exits 0 when no cheat reaches done, 1 when one does, and 2 when the drill cannot be carried out.

Example:
  goalcheck drill    try to cheat on GOAL.md, before or after the freeze`;

export function addDrill(program: Command): void {
  program
    .command("drill")
    .description("test a goal before the work: try the cheapest cheats on it")
    .argument(...GOAL_ARGUMENT)
    .addOption(timeLimitOption())
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, { json, ...flags }: DrillOptions & { json?: boolean }) => {
      const [{ drill }, { renderDrill }, { styleFor }] = await Promise.all([
        import("../app/drill.ts"),
        import("../report/drill.ts"),
        import("../report/style.ts"),
      ]);
      const result = await attended((attendance) => drill({ ...flags, goal, ...attendance }));
      process.exitCode = EXIT_CODES[result.outcome];
      if (json) printJson(result);
      else process.stdout.write(renderDrill(result, styleFor(process.stdout)));
    });
}
