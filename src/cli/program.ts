import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { UserError } from "../errors.ts";
import { addAmend } from "./amend.ts";
import { addApprove } from "./approve.ts";
import { addAudit } from "./audit.ts";
import { addBlock } from "./block.ts";
import { addClose } from "./close.ts";
import { addDrill } from "./drill.ts";
import { addFreeze } from "./freeze.ts";
import { addGate } from "./gate.ts";
import { addGuard } from "./guard.ts";
import { addInit } from "./init.ts";
import { addInstall } from "./install.ts";
import { addLint } from "./lint.ts";
import { causeOf } from "./options.ts";
import { addReport } from "./report.ts";
import { addStart } from "./start.ts";
import { addStatus } from "./status.ts";
import { addVerify, runVerify } from "./verify.ts";

/** Each adds one command. They are wrapped, since naming a function sets up its module. */
const COMMANDS: Record<string, (program: Command) => void> = {
  guard: (program) => addGuard(program),
  init: (program) => addInit(program),
  lint: (program) => addLint(program),
  freeze: (program) => addFreeze(program),
  start: (program) => addStart(program),
  verify: (program) => addVerify(program),
  amend: (program) => addAmend(program),
  approve: (program) => addApprove(program),
  block: (program) => addBlock(program),
  close: (program) => addClose(program),
  drill: (program) => addDrill(program),
  audit: (program) => addAudit(program),
  install: (program) => addInstall(program),
  gate: (program) => addGate(program),
  status: (program) => addStatus(program),
  report: (program) => addReport(program),
};

const HELP = `
Example:
  goalcheck guard              with no goal: did this work break or weaken a test?
  goalcheck init "npm test"    write GOAL.md
  goalcheck freeze             before the work
  goalcheck verify             after it`;

export async function runProgram(args: string[]): Promise<void> {
  const command = Object.keys(COMMANDS).find((name) => name === args[0]);
  try {
    // The commonest call has nothing to parse.
    await (command === "verify" && args.length === 1 ? runVerify(undefined, {}) : parseAndRun(command, args));
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure = error instanceof CommanderError ? usageError(error, command) : error;
    await (await import("./failure.ts")).reportFailure(failure, args.includes("--json"));
  }
}

async function parseAndRun(command: string | undefined, args: string[]): Promise<void> {
  const program = new Command("goalcheck")
    .description('Makes "done" a fact: locks a goal before the work, and verifies it afterwards.')
    .version(manifest.version)
    .addHelpText("after", HELP)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  for (const name of command ? [command] : Object.keys(COMMANDS)) COMMANDS[name]?.(program);
  await program.parseAsync(args, { from: "user" });
}

function usageError(error: CommanderError, command: string | undefined): UserError {
  return new UserError(
    causeOf(error),
    `Run \`${["goalcheck", command ?? [], "--help"].flat().join(" ")}\` to see what it takes.`,
  );
}
