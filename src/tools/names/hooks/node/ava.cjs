// Every event of every test file passes through one object in AVA's main process, whatever the reporter.
const { before, beforeMain } = require("./classes.cjs");
const { claim, guarded, openLog } = require("./log.cjs");

const AVA_CLI = /(?<=[/\\]ava)[/\\](?:entrypoints[/\\])?cli\.m?js$/;
const CRASHES = ["uncaught-exception", "worker-failed", "process-exit"];

function attach() {
  if (!process.argv[1]?.includes("ava")) return;
  beforeMain(AVA_CLI, async (load) => {
    const { default: RunStatus } = await load("lib/run-status.js");
    if (claim("ava")) before(RunStatus.prototype, "emitStateChange", guarded(listener()));
  });
}

function listener() {
  let log;
  return ({ stats }, event) => {
    log ??= open(stats);
    const { type, title, testFile: file } = event;
    const status = statusOf(event);
    if (status) log.test({ file, titles: [title], status });
    if (CRASHES.includes(type) && stats.byFile.get(file)?.selectedTests === 0) log.unloaded(file);
  };
}

function open(stats) {
  const log = openLog();
  // AVA itself fails a run in which a test did not end.
  process.once(
    "exit",
    guarded((code) => (code !== 0 || stats.remainingTests === 0) && log.end()),
  );
  return log;
}

function statusOf({ type, skip, todo, knownFailing }) {
  if (type === "test-passed") return knownFailing ? "skipped" : "passed";
  if (type === "test-failed") return "failed";
  return type === "selected-test" && (skip || todo) ? "skipped" : undefined;
}

module.exports = { attach };

//# sourceURL=goalcheck:ava.cjs
