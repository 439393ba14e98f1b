import { Command } from "commander";
import { addInit } from "./init.ts";
import { addInstall } from "./install.ts";
import { addLint } from "./lint.ts";

/** Each adds one command, and loads the code behind it only when that command is run. */
const COMMANDS: ((program: Command) => void)[] = [addInit, addLint, addInstall];

export async function runProgram(args: string[]): Promise<void> {
  const program = new Command("goalcheck");
  for (const addCommand of COMMANDS) addCommand(program);
  await program.parseAsync(args, { from: "user" });
}
