import { UserError } from "../errors.ts";
import { parseGoal } from "../goal/parse.ts";
import { codeSpan } from "../report/parts/code-spans.ts";
import { withoutQuoted } from "../shell/quotes.ts";
import { excerpt, shellCommand } from "../text.ts";
import { isWholeCheck } from "../tools/index.ts";

const RUNS_ALONE = /^(?:make|\.\/.+\.(?:sh|py))$/;
const ARROW = " → ";
const HINTS = `<!--
Each line is a command and what it must show: exit 0, at least 12 passed, \`OK\`, p95 under 200 ms.
At least one has to fail before the work. A line with no command is signed off by the owner.
To keep the work inside some paths, add a line such as: Only: \`src/\`, \`tests/\`
-->`;

/** Each argument is a command, unless together they are the words of one: `init npm test`. */
export function commandsFrom(args: string[]): string[] {
  const [first = ""] = args;
  const hasOption = args.some((arg) => arg.startsWith("-"));
  const areWords =
    !args.some((arg) => /\s/.test(arg)) && !args.every((arg) => RUNS_ALONE.test(arg) || isWholeCheck(arg));
  const isOne = args.length > 1 && !/\s/.test(first) && (hasOption || areWords);
  return [...new Set(isOne ? [shellCommand(args)] : args.map((arg) => arg.trim()))];
}

/** The criteria have no layers, since nothing here can know which of them fails today. */
export function draftGoal(commands: string[], title?: string): string {
  for (const command of commands) assertReadable(command);
  return `${goalOf(commands, title)}\n${HINTS}\n`;
}

function goalOf(commands: string[], title?: string): string {
  const lines = commands
    .map(split)
    .map(([command, expectation]) => `- [ ] ${codeSpan(command)}${ARROW}${expectation}\n`);
  return `# Goal${title ? `: ${title}` : ""}\n\n## Acceptance criteria\n\n${lines.join("")}`;
}

/** An argument may bring its own expectation, after an arrow that is outside any quotes. */
function split(argument: string): [command: string, expectation: string] {
  const arrow = withoutQuoted(argument).indexOf(ARROW);
  return arrow < 0 ? [argument, "exit 0"] : [argument.slice(0, arrow).trim(), argument.slice(arrow + ARROW.length)];
}

function assertReadable(argument: string): void {
  const [command] = split(argument);
  const shown = codeSpan(excerpt(command));
  if (command === "" || command.startsWith("-")) {
    throw new UserError(`${shown} is not a command.`, 'Give each command in quotes: `goalcheck init "npm test"`.');
  }
  if (/[\r\n]/.test(argument)) {
    throw new UserError(`${shown} has more than one line.`, "Join the lines with `&&`, or put them in a script.");
  }
  const [criterion] = parseGoal(goalOf([argument])).terms.criteria;
  if (criterion?.command !== command) {
    throw new UserError(
      `${shown} would not be run as a criterion.`,
      "Give a command that ends by itself and has no placeholder, or put it in a script.",
    );
  }
}
