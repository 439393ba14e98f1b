// Bound now, because tests replace these.
const { existsSync, openSync, readdirSync, readFileSync, writeSync } = require("node:fs");
const { delimiter, join } = require("node:path");
const { stringify } = JSON;

const folder = process.env.GOALCHECK_NAMES;
const runId = `${process.pid}-${process.hrtime.bigint()}`;
let owner;
let logCount = 0;

/** A shim takes itself off PATH, yet a package manager that it started has scripts to run that need it again. */
function keepShims() {
  const shims = join(folder, "shims") + delimiter;
  if (existsSync(join(folder, "shims/node")) && process.env.PATH?.includes(shims) === false) {
    process.env.PATH = shims + process.env.PATH;
  }
}

function restoreEnvironment() {
  for (const name of readdirSync(join(folder, "added"))) {
    const texts = readFileSync(join(folder, "added", name), "utf8").split("\n");
    const value = texts.reduce((rest, text) => rest.replaceAll(text, ""), process.env[name] ?? "");
    if (value) process.env[name] = value;
    else delete process.env[name];
  }
}

/** The first runner in a process owns it: any other was started by a test. Tests do not inherit the hooks. */
function claim(runner) {
  if (owner === undefined) restoreEnvironment();
  owner ??= runner;
  return owner === runner;
}

/** Writes one run's events, as events.ts reads them. */
function openLog() {
  const file = openSync(join(folder, "events", `${runId}-${logCount++}`), "w");
  const record = (event) => writeSync(file, `${stringify(event)}\n`);
  return {
    test: (test) => record({ event: "test", ...test }),
    unloaded: (path) => record({ event: "unloaded", file: path }),
    end: () => record({ event: "end" }),
  };
}

/** Keeps a listener's errors away from the runner that calls it. */
function guarded(listener) {
  return (...args) => {
    try {
      listener(...args);
    } catch {
      // The log then has no end, which is all that can be said.
    }
  };
}

module.exports = { claim, guarded, keepShims, openLog };

//# sourceURL=goalcheck:log.cjs
