import { formatDuration } from "../../text.ts";
import { describeFlaw } from "../lint-advice.ts";
import { serverFault } from "./servers.ts";
import { code, type Wording } from "./wording.ts";

type Kinds =
  | "already-frozen"
  | "nothing-to-run"
  | "already-green"
  | "limit-fails"
  | "not-installed"
  | "unwinnable"
  | "server-not-ready"
  | "regression-fails"
  | "unknown-runner"
  | "nothing-protected"
  | "frozen-output"
  | "lock-fails-check"
  | "uncommitted"
  | "short-deadline"
  | "project-checks"
  | "near-miss"
  | "weak-criterion";

export const FREEZING: Wording<Kinds> = {
  "already-frozen": ({ isIntact }) => ({
    message: isIntact
      ? "This goal is frozen already."
      : "This goal is frozen already, and its lock was changed or deleted.",
    fix: 'To change it, run `goalcheck amend --reason "…"`. To start anew, the owner runs `goalcheck close --abandon`.',
  }),
  "nothing-to-run": () => ({
    message: "The goal has no criterion with a command.",
    fix: "Add a line such as ``- `npm test` → 0 failed`` under a heading `## Acceptance criteria`.",
  }),
  "already-green": ({ command }) => ({
    message:
      command === null
        ? "Every criterion passes before any work, so none of them measures it."
        : `${code(command)} passes before any work, so it does not measure it.`,
    fix: "Write a check that fails now, and list what already passes under **Regression**. For a refactor, pass `--allow-green`.",
  }),
  "limit-fails": ({ command }) => ({
    message: `The Limit ${code(command)} fails before any work.`,
    fix: "Make it hold first, or move it under **Function**.",
  }),
  "not-installed": ({ program }) => ({
    message: `${code(program)} is not installed.`,
    fix: `Install ${code(program)}. If installing it is part of the work, pass \`--allow-missing\`.`,
  }),
  unwinnable: ({ command, cause }) =>
    cause === "does-not-end"
      ? { message: `${code(command)} did not end in time.`, fix: "If it needs longer, raise `Caps: timeout`." }
      : {
          message: `${code(command)} reports problems in frozen files, so the goal may be impossible to meet.`,
          fix: "Fix them before the work, or take those files out of `Frozen:`.",
        },
  "server-not-ready": (failure) => ({
    message: serverFault(failure),
    fix: "That is as it should be if the work is to make it run. Otherwise, correct the `Serve:` line.",
  }),
  "regression-fails": ({ command }) => ({
    message: `The Regression criterion ${code(command)} fails before any work, so the worker will have to mend it.`,
    fix: null,
  }),
  "unknown-runner": ({ program }) => describeFlaw({ kind: "unknown-runner", program }),
  "nothing-protected": ({ entry }) => ({
    message: `The frozen path ${code(entry)} holds no file.`,
    fix: "Check its spelling. As it stands, nothing may be added there.",
  }),
  "frozen-output": () => ({
    message: "The commands changed a frozen file. If they do so at every run, the goal cannot be met.",
    fix: "Take it out of `Frozen:` with an exception such as `!path`.",
  }),
  "lock-fails-check": ({ command, exclusion, path = "" }) => ({
    message: `The lock itself turns ${code(command)} red.`,
    fix: `${exclusion ? `Add ${code(exclusion.line)} to ${code(exclusion.file)}` : `Make it pass over ${code(path)}`}, and record that with \`goalcheck amend --reason "…"\`.`,
  }),
  uncommitted: () => ({
    message: "A protected file is frozen in a version that is not committed.",
    fix: "Commit it with the lock, so that other clones have it.",
  }),
  "short-deadline": ({ deadlineMs, checksMs }) => ({
    message: `The stop hook's deadline is ${formatDuration(deadlineMs)}, and the checks took ${formatDuration(checksMs)}, so it could not prove the goal.`,
    fix: "Run `goalcheck install` again, or raise `--deadline` and the time-out in that file.",
  }),
  "project-checks": ({ commands }) => ({
    message: `The spec runs no tests, so it is frozen over the project's own checks: ${commands.map((one) => code(one)).join(", ")}. What they find wrong today is tolerated. They do not show that a task was done: the owner signs that off.`,
    fix: "To have a task proved, give it a command that fails now.",
  }),
  "near-miss": ({ text, reason }) => ({
    message: `Not read as a criterion (${reason}): ${text}`,
    fix: "If it is one, see how `goalcheck lint` reads the goal.",
  }),
  "weak-criterion": ({ problem, remedy }) => ({ message: problem, fix: remedy }),
};
