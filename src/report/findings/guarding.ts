import { joinList } from "../../text.ts";
import { gistOf } from "./for-the-owner.ts";
import { code, type Wording } from "./wording.ts";

type Kinds = "check-broken" | "check-left-out" | "no-tests" | "old-failures" | "base-in-doubt";

function failing(command: string, tests: string[]): string {
  const named = tests.length > 0 ? ` on ${joinList(tests.map(code), 3)}` : "";
  return `${code(command)} fails${named}`;
}

function whyBroken({ command, program, output }: { command: string; program: string | null; output: string }): string {
  return program === null
    ? `${code(command)} fails before it checks anything, and so it does at the base. It said: ${gistOf(output) || "nothing"}`
    : `${code(command)} needs ${code(program)}, which is not installed.`;
}

export const GUARDING: Wording<Kinds> = {
  "check-broken": (finding) => ({
    message: whyBroken(finding),
    fix: `Install ${finding.program === null ? "the project's packages" : code(finding.program)}, or name a command that works here: \`goalcheck guard "COMMAND"\`.`,
  }),
  "check-left-out": (finding) => ({ message: `Not checked: ${whyBroken(finding)}`, fix: null }),
  "no-tests": ({ command }) => ({ message: `${code(command)} finds no test, here or at the base.`, fix: null }),
  "old-failures": ({ command, tests }) => ({
    message: `${failing(command, tests)}, but no worse than at the base.`,
    fix: null,
  }),
  "base-in-doubt": ({ command, tests, cause }) => ({
    message: `${failing(command, tests)}. So it does at the base, but ${
      cause === "packages"
        ? "that ran with today's packages, and the work has changed them"
        : "that run loaded this file as the work has left it"
    }.`,
    fix:
      cause === "packages"
        ? "Make it pass, or see whether it passes with the base's own packages. If it does not, the failure is an old one."
        : "Make it pass, or make the tests load the project's code by a relative path.",
  }),
};
