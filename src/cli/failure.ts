import { errorCode, UserError } from "../errors.ts";
import { plain } from "../text.ts";
import { Interrupted, printJson } from "./output.ts";

const CANNOT_JUDGE = 2;
const SYSTEM_REMEDIES: Record<string, string> = {
  ENOSPC: "Free some space on that disk, then try again.",
  EDQUOT: "Free some space on that disk, then try again.",
  EFBIG: "Raise the limit on file sizes (`ulimit -f`), then try again.",
  EACCES: "Check the permissions there, then try again.",
  EPERM: "Check the permissions there, then try again.",
  EROFS: "That file system is read-only: use a writable one.",
};

/** Whatever went wrong, as something to tell the user. Only a fault of goalcheck's own keeps its stack. */
function asUserError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  if (error instanceof Error && "syscall" in error) {
    const remedy = SYSTEM_REMEDIES[errorCode(error) ?? ""] ?? "Put right what the system reports, then try again.";
    return new UserError(`${error.message}.`, remedy);
  }
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return new UserError(`goalcheck has a bug: ${detail}`, "Please report it, with this message.");
}

/** Tells of a failure and sets the exit code, which is never one that could be taken for a verdict on the work. */
export async function reportFailure(error: unknown, isJson: boolean): Promise<void> {
  if (error instanceof Interrupted) {
    process.exitCode = error.exitCode;
    // The clean-up is over, and no timer of the abandoned work may keep the user waiting.
    process.stderr.write("goalcheck: interrupted\n", () => process.exit());
    return;
  }
  process.exitCode = CANNOT_JUDGE;
  const verdict = (await import("../report/verdict.ts")).errorVerdict(asUserError(error));
  if (isJson) return printJson(verdict);
  for (const { path, line, message, fix } of verdict.findings) {
    const place = path !== null && line !== null ? `${path}:${line}: ` : "";
    const lines = [`goalcheck: ${place}${message}`.split("\n"), fix ?? []].flat();
    process.stderr.write(`${lines.map(plain).join("\n")}\n`);
  }
}

/** The same failure, as the message of a stop hook that lets the worker go. */
export async function describeForOwner(error: unknown, isGuard: boolean): Promise<string> {
  const [{ errorVerdict }, { renderRelease, renderUnguarded }] = await Promise.all([
    import("../report/verdict.ts"),
    import("../report/reason.ts"),
  ]);
  const failure =
    error instanceof Interrupted
      ? new UserError("The hook was interrupted.", `Run \`goalcheck ${isGuard ? "guard" : "verify"}\`.`)
      : asUserError(error);
  return isGuard ? renderUnguarded(failure) : renderRelease(errorVerdict(failure));
}
