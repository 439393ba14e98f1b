import type { Command } from "commander";
import { plain } from "../text.ts";
import { freshOption, GOAL_ARGUMENT, jobsOption, jsonOption } from "./options.ts";
import { attended } from "./output.ts";
import { EXIT_CODES_HELP } from "./verify.ts";

interface Flags {
  abandon?: boolean;
  fresh?: boolean;
  jobs?: number;
  json?: boolean;
}

const HELP = `
${EXIT_CODES_HELP}

Examples:
  goalcheck close              verify the goal, and retire it if it is done
  goalcheck close --abandon    as the owner, give it up`;

export function addClose(program: Command): void {
  program
    .command("close")
    .description("verify a goal and retire it")
    .argument(...GOAL_ARGUMENT)
    .option("--abandon", "retire it unfinished; asks on the terminal")
    .addOption(freshOption())
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, flags: Flags) => {
      if (flags.abandon) return abandonGoal(goal);
      const [{ close }, { showVerdict }] = await Promise.all([import("../app/close.ts"), import("./show-verdict.ts")]);
      const verdict = await attended((attendance) =>
        close({ goal, jobs: flags.jobs, fresh: flags.fresh, ...attendance }),
      );
      await showVerdict(verdict, flags, "The goal is closed. Commit its lock with the work.");
    });
}

async function abandonGoal(goal: string | undefined): Promise<void> {
  const [{ abandon }, { withOwner }] = await Promise.all([import("../app/close.ts"), import("./owner.ts")]);
  const path = await withOwner("close --abandon", (owner) =>
    abandon((open) => owner.confirms(`Abandon ${plain(open)}? Nothing will be protected or verified any more.`), {
      goal,
    }),
  );
  process.stdout.write(path === null ? "The goal stays open.\n" : `${plain(path)} is abandoned.\n`);
  process.exitCode = path === null ? 1 : 0;
}
