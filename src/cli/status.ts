import type { Command } from "commander";
import { GOAL_ARGUMENT, jsonOption } from "./options.ts";
import { printJson } from "./output.ts";

const HELP = `
Example:
  goalcheck status    the last verdicts, the budget used, and whether the hooks are wired`;

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show where each goal stands, without running anything")
    .argument(...GOAL_ARGUMENT)
    .addOption(jsonOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, { json }: { json?: boolean }) => {
      const status = await (await import("../app/status.ts")).status({ goal });
      if (json) return printJson(status);
      const [{ renderStatus }, { styleFor }] = await Promise.all([
        import("../report/status.ts"),
        import("../report/style.ts"),
      ]);
      process.stdout.write(renderStatus(status, styleFor(process.stdout)));
    });
}
