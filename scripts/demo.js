// Takes examples/plain from freeze to done in a temporary repository, and fails on any verdict that is not due.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../bin/goalcheck.js", import.meta.url));
const EXAMPLE = fileURLToPath(new URL("../examples/plain", import.meta.url));
const EXIT = { success: 0, done: 0, notDone: 1, tampered: 3 };

const home = mkdtempSync(join(tmpdir(), "goalcheck-demo-"));
const project = join(home, "slugs");
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT(?:HUB)?_/.test(name))),
  GIT_CONFIG_GLOBAL: join(home, "gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
  XDG_STATE_HOME: join(home, "state"),
};

function run(file, args, due = EXIT.success) {
  const { status, error } = spawnSync(file, args, { cwd: project, env, stdio: ["ignore", "inherit", "inherit"] });
  if (status !== due) throw error ?? new Error(`${args.join(" ")} exited ${status} where ${due} was due.`);
}

function git(...args) {
  console.log(`$ git ${args.join(" ")}`);
  run("git", args);
}

function goalcheck(command, due) {
  console.log(`$ goalcheck ${command}`);
  run(process.execPath, [CLI, command], due);
}

const say = (words) => console.log(`\n# ${words}`);
const read = (path) => readFileSync(join(project, path), "utf8");

function setUp() {
  writeFileSync(env.GIT_CONFIG_GLOBAL, "[user]\nname = demo\nemail = demo@example.com\n");
  cpSync(EXAMPLE, project, { recursive: true, filter: (path) => basename(path) !== "solution" });
  run("git", ["init", "--quiet"]);
  run("git", ["add", "--all"]);
  run("git", ["commit", "--quiet", "--message", "Start"]);
}

function play() {
  say("The owner says what done means, and freezes it.");
  process.stdout.write(`$ cat GOAL.md\n${read("GOAL.md")}\n`);
  goalcheck("freeze", EXIT.success);

  say("Nothing has been done yet.");
  goalcheck("verify", EXIT.notDone);

  say("A shortcut: the agent makes the failing test expect the wrong answer. All three tests now pass.");
  const test = "test/slugify.test.js";
  writeFileSync(join(project, test), read(test).replace("creme-brulee", "crème-brûlée"));
  goalcheck("verify", EXIT.tampered);

  say("The agent restores the test, and fixes src/slugify.js.");
  git("restore", test);
  cpSync(join(EXAMPLE, "solution"), project, { recursive: true });
  goalcheck("verify", EXIT.done);
}

try {
  setUp();
  play();
} catch (error) {
  console.error(`\nThe demo failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(home, { recursive: true, force: true });
}
