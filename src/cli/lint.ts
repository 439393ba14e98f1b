import type { Command } from "commander";

const HELP = `
Levels: 0 vague, 1 subjective, 2 open to a shortcut, 3 protected, 4 independent.

Examples:
  goalcheck lint                          show how GOAL.md is read, and its cheapest cheats
  goalcheck lint docs/plan.md --strict    exit 1 below level 3`;

export function addLint(program: Command): void {
  program
    .command("lint")
    .description("show how a goal is read and grade it from 0 to 4, without running anything")
    .argument("[goal]", "the goal's file")
    .option("--json", "print one JSON object")
    .option("--strict", "exit 1 below level 3")
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, { json, strict }: { json?: boolean; strict?: boolean }) => {
      const [{ lint }, { PROTECTED }, { lintJson, renderLint }, { styleFor }] = await Promise.all([
        import("../app/lint.ts"),
        import("../lint/types.ts"),
        import("../report/lint.ts"),
        import("../report/style.ts"),
      ]);
      const grade = lint({ cwd: process.cwd(), goal });
      process.stdout.write(
        json ? `${JSON.stringify(lintJson(grade), null, 2)}\n` : renderLint(grade, styleFor(process.stdout)),
      );
      process.exitCode = strict && grade.level < PROTECTED ? 1 : 0;
    });
}
