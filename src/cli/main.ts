import { errorCode } from "../errors.ts";

/** The entry of the command's bundle. A stop hook comes with the payload that was read from stdin. */
export async function main(args: string[], payload?: string): Promise<void> {
  // A reader that has seen enough, as `head` has, changes neither the verdict nor the clean-up.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (errorCode(error) === "EPIPE") return;
      process.exitCode = 2;
      if (stream === process.stdout) process.stderr.write(`goalcheck: The output was lost (${errorCode(error)}).\n`);
    });
  }
  if (payload === undefined) await (await import("./program.ts")).runProgram(args);
  else await (await import("./hook.ts")).runHook(args, payload);
}
