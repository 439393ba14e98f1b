import type { Command } from "commander";
import { GOAL_ARGUMENT } from "./options.ts";

const HELP = `
From then on the stop hook and the gate judge it in this clone, as if it had been frozen here.

Example:
  goalcheck start goals/export    in a fresh clone, before the work`;

export function addStart(program: Command): void {
  program
    .command("start")
    .description("take up a goal that was frozen in another clone")
    .argument(...GOAL_ARGUMENT)
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined) => {
      const [{ start }, { renderBriefing }] = await Promise.all([
        import("../app/start.ts"),
        import("../report/briefing.ts"),
      ]);
      process.stdout.write(`${renderBriefing([await start({ goal })], [])}\n`);
    });
}
