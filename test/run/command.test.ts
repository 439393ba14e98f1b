import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { UserError } from "../../src/errors.ts";
import { scratchFolder, writeFiles } from "../support/project.ts";
import { isRunning, run, startScript } from "./support.ts";

const PATIENCE = { timeout: 30_000 };
const onLinux = test.runIf(process.platform === "linux");
const pidIn = (folder) => readFileSync(join(folder, "pid"), "utf8");
const expectEnded = (pid) => expect.poll(() => isRunning(pid), PATIENCE).toBe(false);
const expectWritten = (folder) =>
  expect.poll(() => existsSync(join(folder, "pid")) && pidIn(folder), PATIENCE).toMatch(/\d/);

describe("the shell", () => {
  test("keeps the streams apart and reports the exit code", async () => {
    const { ending, text, tail } = await run("printf out; echo err >&2; exit 3");
    expect(ending).toEqual({ kind: "exit", code: 3 });
    expect([text("stdout"), text("stderr"), text("both"), tail]).toEqual(["out", "err\n", "out\nerr\n", "out\nerr"]);
  });

  test("has no input, no jobs, no arguments and no children", async () => {
    const children = "import os\ntry: os.wait()\nexcept ChildProcessError: print('none')";
    expect((await run('cat; jobs; wait; echo "$# [$!]"')).tail).toBe("0 []");
    expect((await run(`exec python3 -c "${children}"`)).tail).toBe("none");
  });

  test("loses nothing that is written to the streams by name", async () => {
    const { text, code } = await run("echo a >&2; echo b > /dev/stderr; echo c; echo d | tee /dev/stdout; echo e");
    expect([code, text("stdout"), text("stderr")]).toEqual([0, "c\nd\nd\ne\n", "a\nb\n"]);
  });

  test("waits for a tee that trails the command", async () => {
    expect((await run("exec > >(tee copy); seq 100000")).text("stdout")).toMatch(/\n100000\n$/);
  });

  test("takes no code from the caller's shell", async () => {
    const cwd = scratchFolder();
    writeFiles(cwd, { rc: "echo sourced; exit 0", ".bashrc": "echo sourced" });
    const functions = { "BASH_FUNC_false%%": "() { return 0; }" };
    const env = { BASH_ENV: "./rc", SHELLOPTS: "noexec", HOME: cwd, SSH_CLIENT: "x", SHLVL: "0", ...functions };
    expect(await run("bash -c false", { cwd, env: { ...env, SSH_CLIENT: undefined } })).toMatchObject({
      code: 1,
      tail: "",
    });
    expect(await run("false", { cwd, env })).toMatchObject({ code: 1, tail: "" });
  });

  test("keeps an application's ENV, and works with any PATH", async () => {
    expect((await run("echo $ENV", { env: { ENV: "test", PATH: "/nowhere" } })).tail).toBe("test");
  });

  test("tells a signal from an exit code", async () => {
    expect((await run("kill -TERM $$")).ending).toEqual({ kind: "signal", signal: "SIGTERM" });
    expect((await run("exit 143")).ending).toEqual({ kind: "exit", code: 143 });
  });

  test("explains a folder that is gone", async () => {
    await expect(run("true", { cwd: join(scratchFolder(), "gone") })).rejects.toThrow(UserError);
  });

  onLinux.each(["echo hi", "yes", "echo hi; sleep 1000"])("a full disk under `%s` is no verdict", async (command) => {
    const logFolder = scratchFolder();
    symlinkSync("/dev/full", join(logFolder, "stdout.log"));
    const error = await run(command, { logFolder, timeoutMs: 1e6 }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(/no space left on device/i);
  });
});

describe("no process is left", () => {
  test.each([
    ["in the background", "sleep 1000 &"],
    ["that ignores a polite end", "trap '' TERM; sleep 1000 &"],
    ["in a group of its own", "set -m; sleep 1000 &"],
    ["with an empty environment", "env -i sleep 1000 &"],
  ])("%s", async (_, start) => {
    const { cwd, tail, code } = await run(`${start} echo $! > pid; echo finished`);
    expect([code, tail]).toEqual([0, "finished"]);
    await expectEnded(pidIn(cwd));
  });

  onLinux("that became a daemon", async () => {
    const { cwd } = await run(
      "setsid -f sh -c 'echo $$ > pid; exec sleep 1000' &> /dev/null; until [ -s pid ]; do sleep 0.01; done",
    );
    await expectEnded(pidIn(cwd));
  });

  test("after a time-out, and the output so far is kept", async () => {
    const { cwd, ending, tail } = await run("echo begun; sleep 1000 & echo $! > pid; wait", { timeoutMs: 1500 });
    expect([ending, tail]).toEqual([{ kind: "timeout", limitMs: 1500 }, "begun"]);
    await expectEnded(pidIn(cwd));
  });

  test("after a time-out of a command that only reads", async () => {
    const cwd = scratchFolder();
    await run("mkfifo pipe", { cwd });
    const { ending, tail } = await run("echo $$; cat pipe", { cwd, timeoutMs: 1500 });
    expect(ending.kind).toBe("timeout");
    await expectEnded(tail);
  });

  test("after an abort, which lets the command clean up", async () => {
    const [cwd, controller] = [scratchFolder(), new AbortController()];
    const running = run("trap 'echo tidied' TERM; sleep 1000 & echo $! > pid; wait", {
      cwd,
      signal: controller.signal,
    });
    await expectWritten(cwd);
    controller.abort();
    expect(await running).toMatchObject({ ending: { kind: "aborted" }, tail: "tidied" });
    await expectEnded(pidIn(cwd));
  });

  test("when the abort came first", async () => {
    expect(await run("echo ran", { signal: AbortSignal.abort() })).toMatchObject({
      ending: { kind: "aborted" },
      tail: "",
    });
  });

  test.each(["", ...(process.platform === "linux" ? ["set -m;"] : [])])(
    "when goalcheck is killed %s",
    async (prefix) => {
      const cwd = scratchFolder();
      const launch = { command: `${prefix} sleep 1000 & echo $! > pid; wait`, cwd, logFolder: cwd, timeoutMs: 1e6 };
      const goalcheck = startScript(`import { runCommand } from "./src/run/command.ts";
      runCommand({ ...${JSON.stringify(launch)}, env: process.env, memoryBytes: null });`);
      await expectWritten(cwd);
      goalcheck.kill("SIGKILL");
      await expectEnded(pidIn(cwd));
    },
  );

  test("but a server that is kept runs until it is released", async () => {
    const controller = new AbortController();
    const { cwd, code } = await run("sleep 1000 & echo $! > pid", { keepUntil: controller.signal });
    await run("true");
    expect([code, isRunning(pidIn(cwd))]).toEqual([0, true]);
    controller.abort();
    await expectEnded(pidIn(cwd));
  });
});

describe("limits", () => {
  const hog = `'${process.execPath}' -e 'globalThis.held = Buffer.alloc(9e7, 1); setTimeout(() => {}, 1e6)'`;

  test("the memory cap counts all processes together", async () => {
    const { ending } = await run(`${hog} & ${hog} & wait`, { memoryBytes: 2e8 });
    expect(ending).toEqual({ kind: "memory", limitBytes: 2e8 });
  });

  test("memory that is only reserved does not count", async () => {
    expect((await run(`'${process.execPath}' -e 'setTimeout(() => {}, 300)'`, { memoryBytes: 2e8 })).code).toBe(0);
  });

  test("a time-out of months does not fire at once", async () => {
    expect((await run("sleep 0.05", { timeoutMs: 1e11 })).code).toBe(0);
  });

  test.each(["sed '' flood", "cat flood"])("goalcheck's memory stays flat under `%s`", async (command) => {
    const cwd = scratchFolder();
    await run("yes 'a line of output' | head -c 300000000 > flood", { cwd });
    const launch = { command, cwd, logFolder: cwd, timeoutMs: 1e6 };
    const goalcheck = startScript(`import { runCommand } from "./src/run/command.ts";
      runCommand({ ...${JSON.stringify(launch)}, env: process.env, memoryBytes: null }).then(({ output }) => {
        let length = 0;
        for (const piece of output.pieces("both")) length += piece.length;
        console.log(JSON.stringify([length, process.memoryUsage.rss()]));
      });`);
    const [[length, bytes]] = await Promise.all([text(goalcheck.stdout).then(JSON.parse), once(goalcheck, "exit")]);
    expect(length).toBe(3e8);
    expect(bytes).toBeLessThan(150 * 2 ** 20);
  });
});

describe("a missing program", () => {
  const files = {
    Makefile: "all:\n\tno-such-tool --check\nbuilt:\n\t./build/app\n",
    "package.json": JSON.stringify({ scripts: { test: "no-such-tool run" } }),
    "script.py": "#!/usr/bin/env no-such-tool\n",
  };
  async function endingOf(command) {
    const cwd = scratchFolder();
    writeFiles(cwd, files);
    return (await run(command, { cwd, env: { npm_config_update_notifier: "false" } })).ending;
  }

  test.each([
    "no-such-tool --version",
    "env no-such-tool",
    "sh -c no-such-tool",
    "./script.py",
    "make",
    "npm test",
    "no-such-tool | grep -c TODO",
    "! no-such-tool TODO",
    "no-such-tool TODO || echo clean",
  ])("is named for `%s`", async (command) => {
    expect(await endingOf(command)).toMatchObject({ kind: "missing-program", program: "no-such-tool" });
  });

  test("may be a Python tool", async () => {
    expect(await endingOf("python3 -I -S -m pytest")).toEqual({ kind: "missing-program", code: 1, program: "pytest" });
  });

  test.each([
    "./build/app",
    "make built",
    "bash build.sh",
    "python3 -m unwritten_product",
    "cat absent",
    "exit 127",
    "echo 'bash: ls: command not found' >&2; exit 127",
    "no-such-tool || ls",
  ])("is not the reason for `%s`", async (command) => {
    expect((await endingOf(command)).kind).toBe("exit");
  });
});
