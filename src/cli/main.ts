import { errorCode } from "../errors.ts";

// A reader that has seen enough, as `head` has, changes neither the verdict nor the clean-up.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") process.exitCode = 2;
  });
}

const args = process.argv.slice(2);
const isHook = args[0] === "verify" && args.includes("--hook") && !args.some((arg) => ["-h", "--help"].includes(arg));

// A hook runs at every stop, mostly with nothing to judge, so it does not even load the other commands.
if (isHook) void import("./hook.ts").then(({ runHook }) => runHook(args.slice(1)));
else void import("./program.ts").then(({ runProgram }) => runProgram(args));
