import type { Command } from "commander";
import type { ApproveOptions } from "../app/approve.ts";
import { GOAL_ARGUMENT } from "./options.ts";

const HELP = `
It asks on the terminal, and refuses to run without one.

Example:
  goalcheck approve    review revised tests or an amendment, sign off manual criteria, or renew a spent budget`;

export function addApprove(program: Command): void {
  program
    .command("approve")
    .description("as the owner, decide on whatever waits for you")
    .argument(...GOAL_ARGUMENT)
    .addHelpText("after", HELP)
    .action((goal: string | undefined) => askOwner({ goal }));
}

export async function askOwner(options: ApproveOptions): Promise<void> {
  const [{ approve }, { withOwner, describeDecisions }] = await Promise.all([
    import("../app/approve.ts"),
    import("./owner.ts"),
  ]);
  process.stdout.write(describeDecisions(await withOwner("approve", (owner) => approve(owner, options))));
}
