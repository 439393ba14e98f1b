import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const CLI = process.env.GOALCHECK ?? join(ROOT, "bin/goalcheck.js");

const GIT_CONFIG = "[user]\nname = test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n";

/** A goal with the given list items under its criteria heading. */
export const goal = (...lines) => `# Goal\n\n## Acceptance criteria\n\n${lines.map((line) => `- ${line}\n`).join("")}`;

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "goalcheck-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** A real git repository with the files committed, its own state and temporary folders, and `goalcheck` on PATH. */
export function project(files, { commit = true } = {}) {
  const home = scratchFolder();
  writeFiles(home, {
    gitconfig: GIT_CONFIG,
    "bin/goalcheck": `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`,
    "tmp/.keep": "",
  });
  const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT|GITHUB|GOFLAGS|VITEST|npm)_?/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: `${join(home, "bin")}:${process.env.PATH}`,
    GIT_CONFIG_GLOBAL: join(home, "gitconfig"),
    XDG_STATE_HOME: join(home, "state"),
    TMPDIR: join(home, "tmp"),
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
    npm_config_update_notifier: "false",
  };
  const repo = checkout(join(home, "repo"), home, env);
  mkdirSync(repo.root);
  repo.write(files);
  repo.sh(commit ? "git init -q; git add -A; git commit -qm start --allow-empty" : "git init -q");
  return repo;
}

function checkout(root, home, env) {
  const settings = (options) => ({ cwd: root, ...options, env: { ...env, ...options.env } });
  const exec = (file, args, options = {}) =>
    spawnSync(file, args, { encoding: "utf8", input: "", maxBuffer: 2 ** 28, ...settings(options) });

  return {
    root,
    home,
    env,
    write: (files) => writeFiles(root, files),
    read: (path) => readFileSync(join(root, path), "utf8"),
    exists: (path) => existsSync(join(root, path)),
    /** Another folder of the same test, such as a clone or a subfolder. */
    at: (path) => checkout(resolve(root, path), home, env),
    /** Runs a script, whatever its exit code. */
    try: (script, options) => exec("bash", ["-c", script], options),
    /** Runs a script that has to succeed. */
    sh(script, options) {
      const { status, stdout, stderr } = exec("bash", ["-ec", script], options);
      if (status !== 0) throw new Error(`${script}\nexit ${status}\n${stdout}${stderr}`);
      return stdout.trim();
    },
    run: (args, options) => exec(process.execPath, [CLI, ...args], options),
    start: (args, options = {}) => spawn(process.execPath, [CLI, ...args], settings(options)),
    /** Runs a command with --json, and adds its exit code to what it printed. */
    json(args, options) {
      const { status, stdout, stderr } = this.run([...args, "--json"], options);
      if (!stdout.startsWith("{")) throw new Error(`no JSON from ${args.join(" ")}\n${stdout}${stderr}`);
      return { ...JSON.parse(stdout), exit: status };
    },
    freeze(...args) {
      const { status, stdout, stderr } = this.run(["freeze", ...args]);
      if (status !== 0) throw new Error(`freeze: exit ${status}\n${stdout}${stderr}`);
      return this;
    },
    verify(...args) {
      return this.json(["verify", ...args]);
    },
  };
}

export const kinds = (verdict) => verdict.findings.map(({ kind }) => kind);
