import type { Command } from "commander";
import { GOAL_ARGUMENT } from "./options.ts";

const HELP = `
It tells of the last verdict and runs nothing.

Example:
  goalcheck report > ../report.md    a page to read in the morning, or to paste into a pull request`;

export function addReport(program: Command): void {
  program
    .command("report")
    .description("print one Markdown page on the work so far")
    .argument(...GOAL_ARGUMENT)
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined) => {
      const [{ status }, { renderPage }] = await Promise.all([import("../app/status.ts"), import("../report/page.ts")]);
      process.stdout.write(renderPage(await status({ goal })));
    });
}
