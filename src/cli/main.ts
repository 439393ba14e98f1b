import { errorCode } from "../errors.ts";

// A reader that has seen enough, as `head` has, changes neither the verdict nor the clean-up.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") process.exitCode = 2;
  });
}

void import("./program.ts").then(({ runProgram }) => runProgram(process.argv.slice(2)));
