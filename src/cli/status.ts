import type { Command } from "commander";
import { GOAL_ARGUMENT, jsonOption } from "./options.ts";
import { printJson } from "./output.ts";

const HELP = `
Examples:
  goalcheck status          the last verdicts, the budget used, and whether the hooks are wired
  goalcheck status --all    also the goals of the other work trees and branches`;

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show where each goal stands, without running anything")
    .argument(...GOAL_ARGUMENT)
    .option("--all", "also list the goals of the other work trees and branches")
    .addOption(jsonOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, { json, all }: { json?: boolean; all?: boolean }) => {
      const status = await (await import("../app/status.ts")).status({ goal, all });
      if (json) return printJson(status);
      const [{ renderStatus }, { styleFor }] = await Promise.all([
        import("../report/status.ts"),
        import("../report/style.ts"),
      ]);
      process.stdout.write(renderStatus(status, styleFor(process.stdout)));
    });
}
