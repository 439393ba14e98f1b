import type { Command } from "commander";
import type { GateOptions } from "../app/gate.ts";
import { baseOption, GOAL_ARGUMENT, jobsOption, jsonOption, junitOption, pinOption } from "./options.ts";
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
    .option("--allow-manual", "leave manual criteria to the reviewer")
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addOption(junitOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, flags: GateOptions & Formats) => {
      const [{ gate }, { showVerdict, tellGithub }] = await Promise.all([
        import("../app/gate.ts"),
        import("./show-verdict.ts"),
      ]);
      const verdict = await attended((attendance) => gate({ ...flags, goal, ...attendance }));
      const isIdleBranch = flags.base !== undefined && verdict.goals.length === 0;
      await showVerdict(
        isIdleBranch ? { ...verdict, summary: "no goal applies to this branch." } : verdict,
        flags,
        null,
      );
      if (flags.base !== undefined) await tellGithub(verdict, flags);
    });
}
