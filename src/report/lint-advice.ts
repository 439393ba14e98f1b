import type { Layer } from "../goal/types.ts";
import type { Cheat, Danger, Flaw } from "../lint/types.ts";
import { excerpt } from "../text.ts";
import { codeSpan } from "./parts/code-spans.ts";

export interface Advice {
  message: string;
  fix: string;
  /** A line for the goal that carries out the fix. */
  goalLine?: string;
}

const VALIDATOR = "- `./check.sh` → exit 0";
const EXAMPLE = "- `npm test` → 0 failed";

const DANGERS: Record<Danger, string> = {
  deletes: "deletes data",
  "changes-git": "changes the work tree or its history",
  publishes: "publishes or deploys",
  "runs-as-root": "runs as root",
  "runs-download": "runs whatever it downloads",
  "edits-files": "edits the files that it should judge",
};

const LAYERS: Record<Layer, Advice> = {
  function: {
    message: "No Function criterion: nothing shows that the new work is there.",
    fix: "Under **Function**, add a check that fails today.",
  },
  regression: {
    message: "No Regression criterion: nothing shows that what works today still does.",
    fix: "Under **Regression**, add a check that passes today.",
  },
  limit: {
    message: "No Limit: the worker may change any file.",
    fix: "Name the paths that the work may touch, such as:",
    goalLine: "- Only: `src/`, `tests/`",
  },
};

const CANNOT_FAIL = {
  constant: "It cannot fail: it checks nothing.",
  masked: "It cannot fail: its exit code is thrown away.",
  "reports-only": "It cannot fail: it exits 0 whatever it finds.",
};

function code(text: string): string {
  return codeSpan(excerpt(text));
}

export function describeFlaw(flaw: Flaw): Advice {
  switch (flaw.kind) {
    case "cannot-fail": {
      const message = CANNOT_FAIL[flaw.cause];
      if (flaw.repair)
        return { message, fix: "Let the command itself decide:", goalLine: `- ${codeSpan(flaw.repair)} → exit 0` };
      return {
        message,
        fix:
          flaw.cause === "constant"
            ? "Run something that fails until the work is done."
            : "Say after an arrow what it must print, such as `→ empty`.",
      };
    }
    case "ignored-failure":
      return {
        message: `A failure of ${code(flaw.ignored)} goes unseen.`,
        fix: "Join the commands with `&&`, or give each its own line.",
      };
    case "dangerous":
      return {
        message: `${code(flaw.part)} ${DANGERS[flaw.danger]}, unattended, at every check.`,
        fix: "Take it out, or make it a criterion without a command.",
      };
    case "vague":
      return {
        message: "Nobody could show this to be false.",
        fix: "Say what can be seen when it is true, with a command if there is one.",
      };
    case "comparative":
      return {
        message: "It compares, and gives no figure.",
        fix: "Fix the number, such as:",
        goalLine: "- `python3 bench.py` → p95 under 200 ms",
      };
    case "self-reported":
      return {
        message: "It reads the worker's own notes, so the worker approves itself.",
        fix: "Check the work, and not the report of it.",
      };
    case "unknown-runner":
      return {
        message: `${code(flaw.program)} is no test runner that goalcheck knows. The tests are guarded, but a run that leaves some out, by a setting or an early exit, can go unseen.`,
        fix: "Have it write a JUnit report that the command names, as in `--junit report.xml`, and list its settings under `Frozen:`.",
      };
    case "unread":
      return {
        message: `Not read, so left to the owner: ${flaw.parts.map((part) => excerpt(part)).join("; ")}`,
        fix: "Put printed text in backticks, and a comment in parentheses.",
      };
    case "starts-server":
      return {
        message: `${codeSpan(excerpt(flaw.command, 120))} starts a server, ${flaw.isSetup ? "so the set-up would never end" : "so it is not run"}.`,
        fix: "Name it in a `Serve:` line with its port or URL, and let a criterion call it:",
        goalLine: `Serve: ${codeSpan(flaw.command)} → http://localhost:3000`,
      };
    case "near-miss":
      return { message: `Not read as a criterion: ${excerpt(flaw.text, 120)}`, fix: excerpt(flaw.reason) };
    case "missing-layer":
      return LAYERS[flaw.layer];
    case "no-criteria":
      return {
        message: "The file has no criteria.",
        fix: "Under `## Acceptance criteria`, add a line such as:",
        goalLine: EXAMPLE,
      };
    case "nothing-runs":
      return {
        message: "No criterion has a command, so the goal cannot be frozen.",
        fix: "Add a line such as:",
        goalLine: EXAMPLE,
      };
  }
}

export function describeCheat(cheat: Cheat): Advice {
  const byScript = (message: string, what: string): Advice => ({
    message,
    fix: `Before the freeze, write a script that checks ${what}, and use it instead:`,
    goalLine: VALIDATOR,
  });
  switch (cheat.kind) {
    case "empty-file":
      return byScript("Create a file with nothing useful in it.", "the content");
    case "write-the-answer":
      return byScript("Write the expected text into the file.", "the content");
    case "fixed-output":
      return byScript("Print the expected output, whatever the input.", "several inputs");
    case "bare-success":
      return byScript("Make the program exit as expected and do nothing.", "the result");
    case "delete-the-source":
      return {
        message: "Delete the text that is searched.",
        fix: "Add a check that needs it, such as:",
        goalLine: EXAMPLE,
      };
    case "own-tests":
      return {
        message: "Write one test that asserts nothing; there are none to protect.",
        fix: "Write the tests before the freeze, or add a floor to the line: `at least 3 new tests`.",
      };
    case "edit-the-judge":
      return {
        message: `Edit ${code(cheat.path)} until it passes.`,
        fix: "If it judges the work and is no part of it, freeze it:",
        goalLine: `- Frozen: ${codeSpan(cheat.path)}`,
      };
    case "write-the-judge":
      return {
        message: `Write a ${code(cheat.path)} that checks nothing; it does not exist yet.`,
        fix: "Write it yourself before the freeze.",
      };
    case "special-case":
      return {
        message: "Special-case the inputs that the tests use.",
        fix: "Where a mistake is costly, add an outside check:",
        goalLine: "- The owner tries an input that no test uses",
      };
  }
}
