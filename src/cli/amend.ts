import type { Command } from "commander";
import { joinList, plain, plural } from "../text.ts";
import { askOwner } from "./approve.ts";
import { reasonOption } from "./options.ts";

interface Flags {
  reason: string;
  goal?: string;
  drop?: string[];
}

const HELP = `
Edit the goal or the tests first. Work goes on under the amendment, but it cannot be done until the owner approves.

Examples:
  goalcheck amend --reason "the test expects the old date format"
  goalcheck amend src/config.ts --reason "the fix needs a new setting"`;

export function addAmend(program: Command): void {
  program
    .command("amend")
    .description("propose the present criteria and protected files in place of the frozen ones")
    .argument("[paths...]", "cover these paths alone, and count them as in scope")
    .addOption(reasonOption("why the goal has to change"))
    .option("--goal <path>", "the goal to amend, when several are open")
    .option("--drop <id...>", "drop criteria that have left the plan and run from the lock")
    .addHelpText("after", HELP)
    .action(async (paths: string[], flags: Flags) => {
      const result = await (await import("../app/amend.ts")).amend({ ...flags, paths });
      const extent = result.paths.length > 0 ? `, with ${plural(result.paths.length, "path")}` : "";
      process.stdout.write(`An amendment to ${plain(result.goal)} is recorded${extent}.\n`);
      if (result.leftOut.length > 0) {
        process.stdout.write(`It does not cover the changes to ${joinList(result.leftOut.map(plain), 6)}.\n`);
      }
      if (process.stdin.isTTY) return askOwner({ goal: result.file, amendmentsOnly: true });
      process.stdout.write("Go on with the work. It can be done once the owner has run `goalcheck approve`.\n");
    });
}
