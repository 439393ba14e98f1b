import { type CommanderError, InvalidArgumentError, Option } from "commander";

export const GOAL_ARGUMENT = ["[goal]", "the goal's file or folder"] as const;

export function jsonOption(): Option {
  return new Option("--json", "print one JSON object");
}

export function jobsOption(): Option {
  return new Option("--jobs <n>", "run up to n commands side by side").argParser(positiveInteger);
}

export function baseOption(): Option {
  return new Option("--base <ref>", "trust the lock on this ref, and excuse what came from it");
}

export function pinOption(): Option {
  return new Option("--pin <digest>", "demand the one lock that has this digest");
}

export function freshOption(): Option {
  return new Option("--fresh", "run every command, and reuse no earlier run");
}

export function junitOption(): Option {
  return new Option("--junit <file>", "also write the verdict as a JUnit report");
}

export function reasonOption(meaning: string): Option {
  return new Option("--reason <text>", meaning).makeOptionMandatory().argParser((text: string) => {
    if (text.trim() === "") throw new InvalidArgumentError("The owner needs a reason to decide on.");
    return text.trim();
  });
}

/** What was wrong with a command line, on one line. */
export function causeOf({ code, message }: CommanderError): string {
  return code === "commander.help" ? "no command was given" : message.replace(/^error: /, "").replace("\n", " ");
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It takes a whole number, 1 or more.");
  return Number(text);
}
