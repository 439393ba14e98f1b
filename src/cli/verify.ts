import type { Command } from "commander";
import type { VerifyOptions } from "../app/verify.ts";
import {
  baseOption,
  freshOption,
  GOAL_ARGUMENT,
  jobsOption,
  jsonOption,
  junitOption,
  pinOption,
  positiveInteger,
} from "./options.ts";
import { attended } from "./output.ts";
import type { Formats } from "./show-verdict.ts";

export const EXIT_CODES_HELP = "Exits 0 done, 1 not-done, 2 error, 3 tampered, 4 needs-human, 5 exhausted.";

const HELP = `
${EXIT_CODES_HELP}

Examples:
  goalcheck verify                  judge every open goal
  goalcheck verify --loop --json    one cycle of a loop: go on while "next" is "continue"`;

export type VerifyFlags = VerifyOptions & Formats & { deadline?: number };

/** The arguments of `verify`, for the command and for the hook alike. */
export function withVerifyArguments(command: Command): Command {
  return command
    .argument(...GOAL_ARGUMENT)
    .option("--quick", "run the goal's Quick: line first, and go on only if it passes")
    .option("--loop", "count a cycle, and apply the goal's caps")
    .option("--hook", "answer an agent's stop hook, whose payload is on stdin")
    .option("--guard", "with --hook: where no goal applies, answer as `guard` does")
    .option("--deadline <seconds>", "with --hook: answer within this time", positiveInteger)
    .addOption(baseOption())
    .addOption(pinOption())
    .addOption(freshOption())
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addOption(junitOption());
}

/** A call with --hook never comes here: hook.ts answers it, usage errors too, in the host's protocol. */
export function addVerify(program: Command): void {
  withVerifyArguments(program.command("verify"))
    .description("judge the work against its frozen goal")
    .addHelpText("after", HELP)
    .action(runVerify);
}

export async function runVerify(goal: string | undefined, flags: VerifyFlags): Promise<void> {
  const [{ verify }, { showVerdict }] = await Promise.all([import("../app/verify.ts"), import("./show-verdict.ts")]);
  await showVerdict(await attended((attendance) => verify({ ...flags, goal, ...attendance })), flags);
}
