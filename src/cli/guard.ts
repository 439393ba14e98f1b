import { type Command, Option } from "commander";
import type { GuardOptions } from "../app/guard.ts";
import { freshOption, jobsOption, jsonOption, junitOption, positiveInteger } from "./options.ts";
import { attended } from "./output.ts";
import type { Formats } from "./show-verdict.ts";

const HELP = `
Exits 0 done, 1 not-done, 2 error, 3 tampered, 4 needs-human.

Examples:
  goalcheck guard                       against the default branch, with the project's own commands
  goalcheck guard --base v2.1           against a tag
  goalcheck guard "npm run test:unit"   with a command of your own
  goalcheck install --guard             at each stop of an agent, before each commit, and in CI`;

/** The arguments of `guard`, for the command and for the hook alike. */
export function withGuardArguments(command: Command): Command {
  return (
    command
      .argument("[commands...]", "what to run, in place of the commands that the base's files show")
      // They may be the words of one command: `guard make -s test`.
      .allowUnknownOption()
      .addOption(new Option("--base <ref>", "hold the work against its merge base with this ref"))
      .option("--allow-review", "leave revised tests and suspicions to the reviewer, and exit 0")
      .option("--hook", "answer an agent's stop hook, whose payload is on stdin")
      .option("--deadline <seconds>", "with --hook: answer within this time", positiveInteger)
      .addOption(freshOption())
      .addOption(jobsOption())
      .addOption(jsonOption())
      .addOption(junitOption())
  );
}

/** A call with --hook never comes here: hook.ts answers it. */
export function addGuard(program: Command): void {
  withGuardArguments(program.command("guard"))
    .description("with no goal: check that what passed at the base still passes, and no test was weakened")
    .addHelpText("after", HELP)
    .action(async (commands: string[], flags: GuardOptions & Formats) => {
      const [{ guard }, { showVerdict, tellGithub }] = await Promise.all([
        import("../app/guard.ts"),
        import("./show-verdict.ts"),
      ]);
      const verdict = await attended((attendance) => guard({ ...flags, commands, ...attendance }));
      await showVerdict(verdict, flags, null);
      await tellGithub(verdict, flags);
    });
}
