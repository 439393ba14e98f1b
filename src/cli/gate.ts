import type { Command } from "commander";
import type { GateOptions } from "../app/gate.ts";
import type { Verdict } from "../policy/schema.ts";
import { baseOption, freshOption, GOAL_ARGUMENT, jobsOption, jsonOption, junitOption, pinOption } from "./options.ts";
import { attended } from "./output.ts";
import type { Formats } from "./show-verdict.ts";
import { EXIT_CODES_HELP } from "./verify.ts";

const HELP = `
${EXIT_CODES_HELP}
It also exits 0 for work in progress, and when no goal applies.

Examples:
  goalcheck gate                               before a commit: judge what is staged
  goalcheck gate --base origin/main            in CI: judge every goal of the branch in full
  goalcheck gate GOAL.md --base origin/main    the same, and fail if there is no such goal`;

export function addGate(program: Command): void {
  program
    .command("gate")
    .description("judge a commit before it is made, or a branch in CI")
    .argument(...GOAL_ARGUMENT)
    .addOption(baseOption())
    .addOption(pinOption())
    .option("--guard", "where no goal applies, refuse a weakened test, and with --base a broken one too")
    .option("--allow-manual", "leave manual criteria to the reviewer")
    .option(
      "--allow-review",
      "leave all that needs the owner to the reviewer: also amendments, revised tests, suspicions",
    )
    .addOption(freshOption())
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addOption(junitOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, flags: GateOptions & Formats) => {
      const [{ gate }, { showVerdict, tellGithub }] = await Promise.all([
        import("../app/gate.ts"),
        import("./show-verdict.ts"),
      ]);
      const judged = await attended((attendance) => gate({ ...flags, goal, ...attendance }));
      const verdict =
        flags.base === undefined || judged.verdict !== null ? judged : { ...judged, summary: idleSummary(judged) };
      await showVerdict(verdict, flags, null);
      if (flags.base !== undefined) await tellGithub(verdict, flags);
    });
}

function idleSummary({ goals }: Verdict): string {
  return goals.length === 0 ? "no goal applies to this branch." : "the branch gives its goal up, and proves no work.";
}
