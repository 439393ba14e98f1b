import type { Command } from "commander";

const HELP = `
Examples:
  goalcheck init                              a feature: nothing breaks, and new tests prove it
  goalcheck init --name refunds               the same, in goals/refunds/GOAL.md
  goalcheck init "npm test" "npm run lint"    a criterion for each command`;

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a GOAL.md that is ready to freeze")
    .argument("[commands...]", "the commands that must pass, each in quotes")
    .option("--name <name>", "write goals/NAME/GOAL.md, so that goals on parallel branches merge")
    // In `init pytest -q`, the option is pytest's.
    .allowUnknownOption()
    .addHelpText("after", HELP)
    .action(async (commands: string[], { name }: { name?: string }) => {
      const [{ init }, { renderInit }, { styleFor }] = await Promise.all([
        import("../app/init.ts"),
        import("../report/init.ts"),
        import("../report/style.ts"),
      ]);
      const draft = init({ cwd: process.cwd(), commands, name });
      process.stdout.write(renderInit(draft, styleFor(process.stdout)));
    });
}
