import type { Command } from "commander";
import { GOAL_ARGUMENT, jobsOption, jsonOption } from "./options.ts";
import { attended, printJson } from "./output.ts";

interface Flags {
  allowGreen?: boolean;
  allowMissing?: boolean;
  jobs?: number;
  json?: boolean;
}

const HELP = `
Exits 0 when the lock is written, 1 when the goal is refused, and 2 when it cannot be read or run.

Examples:
  goalcheck freeze                  lock GOAL.md before the work starts
  goalcheck freeze --allow-green    for a refactor, whose tests pass already`;

export function addFreeze(program: Command): void {
  program
    .command("freeze")
    .description("run every criterion once, and lock what done means")
    .argument(...GOAL_ARGUMENT)
    .option("--allow-green", "let criteria pass already; done then needs a change to the tree")
    .option("--allow-missing", "let a criterion call a program that is not installed yet")
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, { json, ...flags }: Flags) => {
      const { freeze } = await import("../app/freeze.ts");
      const result = await attended((attendance) => freeze({ goal, ...flags, ...attendance }));
      const cannotJudge = result.findings.some(({ verdict }) => verdict === "error");
      process.exitCode = result.frozen ? 0 : cannotJudge ? 2 : 1;
      if (json) return printJson(result);

      const [{ renderFreeze }, { styleFor }] = await Promise.all([
        import("../report/freeze.ts"),
        import("../report/style.ts"),
      ]);
      const stream = result.frozen ? process.stdout : process.stderr;
      stream.write(renderFreeze(result, styleFor(stream)));
    });
}
