import type { Command } from "commander";
import type { InstallOptions } from "../app/install.ts";

const HELP = `
Examples:
  goalcheck install                    wire what this project uses
  goalcheck install claude git         a stop hook for Claude Code, and the gate before each commit
  goalcheck install --guard            the same, and with no goal nothing may break or weaken a test
  goalcheck install --vendor           the same, with a copy of goalcheck that any clone can run
  goalcheck install codex --dry-run    show the lines that it would add
  goalcheck install --remove           take everything out again`;

export function addInstall(program: Command): void {
  program
    .command("install")
    .description("wire goalcheck into an agent's stop hook, git or CI")
    .argument("[targets...]", "claude, codex, gemini, copilot, cursor, antigravity, vscode, qwen, git or github")
    .option("--vendor", "also put goalcheck itself into the repository, for clones that have only Node and git")
    .option("--guard", "where no goal applies, hold the work to `goalcheck guard`")
    .option("--no-guard", "stop doing so, and keep the hooks")
    .option("--dry-run", "show what would change, and write nothing")
    .option("--remove", "take out what install added")
    .addHelpText("after", HELP)
    .action(async (targets: string[], mode: Omit<InstallOptions, "cwd" | "targets">) => {
      const [{ install }, { renderInstall }, { styleFor }] = await Promise.all([
        import("../app/install.ts"),
        import("../report/install.ts"),
        import("../report/style.ts"),
      ]);
      const results = await install({ cwd: process.cwd(), targets, ...mode });
      process.stdout.write(renderInstall(results, mode, styleFor(process.stdout)));
    });
}
