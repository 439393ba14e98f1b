import type { FindingOf } from "../../policy/findings.ts";
import { joinList } from "../../text.ts";
import { gistOf } from "./for-the-owner.ts";
import { code, type Wording, type Words } from "./wording.ts";

type Kinds = "check-broken" | "check-left-out" | "no-tests" | "old-failures" | "base-in-doubt";

function failing(command: string, tests: string[]): string {
  const named = tests.length > 0 ? ` on ${joinList(tests.map(code), 3)}` : "";
  return `${code(command)} fails${named}`;
}

function whyBroken({ command, program, output }: { command: string; program: string | null; output: string }): string {
  return program === null
    ? `${code(command)} fails before it comes to its checks, and so it does at the base. It said: ${gistOf(output) || "nothing"}`
    : `${code(command)} needs ${code(program)}, which is not installed.`;
}

const DOUBTS: Record<FindingOf<"base-in-doubt">["cause"], Words> = {
  packages: {
    message: "So it does at the base, but that ran with today's packages, and the work has changed them.",
    fix: "Make it pass, or try the base with its own packages. If it fails there too, the failure is an old one.",
  },
  leaks: {
    message: "So it does at the base, but that run loaded this file as the work has left it.",
    fix: "Make it pass, or make the tests load the project's code by a relative path.",
  },
  untried: {
    message: "At the base it did not come to run, so there is no telling whether the failure is new.",
    fix: "Make it pass, or the owner finds out whether it ever did.",
  },
};

export const GUARDING: Wording<Kinds> = {
  "check-broken": (finding) => ({
    message: whyBroken(finding),
    fix: `${finding.program === null ? "Install the project's packages or mend what it reports" : `Install ${code(finding.program)}`}, or name a command that works here: \`goalcheck guard "COMMAND"\`.`,
  }),
  "check-left-out": (finding) => ({ message: `Not checked: ${whyBroken(finding)}`, fix: null }),
  "no-tests": ({ command }) => ({ message: `${code(command)} finds no test, here or at the base.`, fix: null }),
  "old-failures": ({ command, tests }) => ({
    message: `${failing(command, tests)}, but no worse than at the base.`,
    fix: null,
  }),
  "base-in-doubt": ({ command, tests, cause }) => ({
    message: `${failing(command, tests)}. ${DOUBTS[cause].message}`,
    fix: DOUBTS[cause].fix,
  }),
};
