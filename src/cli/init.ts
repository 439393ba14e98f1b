import type { Command } from "commander";

const HELP = `
Examples:
  goalcheck init                              from the project's own test and lint commands
  goalcheck init "npm test" "npm run lint"    a criterion for each command`;

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a GOAL.md that is ready to freeze")
    .argument("[commands...]", "the commands that must pass, each in quotes")
    // In `init pytest -q`, the option is pytest's.
    .allowUnknownOption()
    .addHelpText("after", HELP)
    .action(async (commands: string[]) => {
      const [{ init }, { renderInit }, { styleFor }] = await Promise.all([
        import("../app/init.ts"),
        import("../report/init.ts"),
        import("../report/style.ts"),
      ]);
      const draft = init({ cwd: process.cwd(), commands });
      process.stdout.write(renderInit(draft.path, draft.commands, styleFor(process.stdout)));
    });
}
