import type { Command } from "commander";
import { plain } from "../text.ts";
import { GOAL_ARGUMENT, reasonOption } from "./options.ts";

const HELP = `
The block lasts until the work goes on, or the owner runs \`goalcheck approve\`.

Example:
  goalcheck block --reason "the staging database needs a password that I do not have"`;

export function addBlock(program: Command): void {
  program
    .command("block")
    .description("give up honestly: end the loop, and tell the owner why")
    .argument(...GOAL_ARGUMENT)
    .addOption(reasonOption("what stands in the way, and what is needed from the owner"))
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, { reason }: { reason: string }) => {
      const path = await (await import("../app/block.ts")).block({ goal, reason });
      process.stdout.write(`${plain(path)} is blocked. You may stop now, and the owner will be told why.\n`);
    });
}
