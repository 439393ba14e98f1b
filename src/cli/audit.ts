import { type Command, Option } from "commander";
import type { AuditOptions } from "../app/audit.ts";
import { GOAL_ARGUMENT, jobsOption, jsonOption, junitOption, positiveInteger } from "./options.ts";
import { attended } from "./output.ts";
import type { Formats } from "./show-verdict.ts";
import { EXIT_CODES_HELP } from "./verify.ts";

export const COPIES_HELP = "It works in throwaway copies, which share outside services such as a database.";

const HELP = `
${COPIES_HELP}
${EXIT_CODES_HELP}

Examples:
  goalcheck audit                          doubt the done of every open goal
  goalcheck audit --holdout ../held-out    also run tests that the worker never saw`;

export function timeLimitOption(): Option {
  const meaning = "stop after this long (default: 40 runs of the criteria, and at least 5 minutes)";
  return new Option("--time-limit <seconds>", meaning).argParser(positiveInteger);
}

export function addAudit(program: Command): void {
  program
    .command("audit")
    .description("doubt a done: try to show that the passes are hollow")
    .argument(...GOAL_ARGUMENT)
    .option("--holdout <dir>", "lay this folder's tests over the project, and run them")
    .addOption(timeLimitOption())
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addOption(junitOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, flags: AuditOptions & Formats) => {
      const [{ audit }, { showVerdict }] = await Promise.all([import("../app/audit.ts"), import("./show-verdict.ts")]);
      await showVerdict(await attended((attendance) => audit({ ...flags, goal, ...attendance })), flags);
    });
}
