import { spawnSync } from "node:child_process";
import { has } from "./toolchain.ts";

/** Types each answer once its question has been asked, and ends the input when it has none left. */
const TYPIST = `
import json, os, pty, re, subprocess, sys
args, answers, meanwhile = json.loads(sys.argv[1])
pid, terminal = pty.fork()
if pid == 0:
    os.execvp("goalcheck", ["goalcheck", *args])
screen = b""
while True:
    try:
        chunk = os.read(terminal, 65536)
    except OSError:
        break
    if not chunk:
        break
    screen += chunk
    if re.search(rb"\\? .*[:\\]] $", screen.rsplit(b"\\n", 1)[-1]):
        subprocess.run(["bash", "-ec", meanwhile], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        os.write(terminal, (answers.pop(0) + "\\n").encode() if answers else b"\\x04")
sys.stdout.buffer.write(screen.replace(b"\\r\\n", b"\\n"))
sys.exit(os.WEXITSTATUS(os.waitpid(pid, 0)[1]))
`;

export const HAS_TERMINAL = has("python3");

/** Runs goalcheck on a real pseudo-terminal. `meanwhile` is a script that runs while a question waits. */
export function onTerminal(repo, args: string[], answers: string[] = [], meanwhile = "") {
  const { status, stdout, stderr } = spawnSync("python3", ["-c", TYPIST, JSON.stringify([args, answers, meanwhile])], {
    cwd: repo.root,
    env: { ...repo.env, NO_COLOR: "1" },
    encoding: "utf8",
    timeout: 120_000,
  });
  if (stderr) throw new Error(stderr);
  return { exit: status, screen: stdout };
}
