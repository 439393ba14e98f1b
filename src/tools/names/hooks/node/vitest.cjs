// A --reporter flag would displace the configured reporters, so this reads Vitest's own state when the process ends.
const { before, beforeMain } = require("./classes.cjs");
const { claim, guarded, openLog } = require("./log.cjs");

const VITEST_CLI = /[/\\](?:vitest\.mjs|(?<=vitest[/\\])dist[/\\]cli\.js)$/;
const COMMANDS_WITHOUT_TESTS = ["list", "bench", "init"];
const STATUSES = { pass: "passed", fail: "failed", skip: "skipped", todo: "skipped" };

function attach() {
  const [, entry, command] = process.argv;
  if (!entry?.includes("vitest") || COMMANDS_WITHOUT_TESTS.includes(command)) return;
  beforeMain(VITEST_CLI, watchClasses);
}

/** Vitest hands itself to its sequencer and its reporters, and a run uses a built-in one of either. */
async function watchClasses(load) {
  const api = await load("dist/node.js");
  const reporters = api.DefaultReporter ? api : await load("dist/reporters.js");
  before(api.BaseSequencer.prototype, "sort", (sequencer) => follow(sequencer.ctx));
  for (const [name, reporter] of Object.entries(reporters)) {
    if (!name.endsWith("Reporter") || !reporter.prototype?.onInit) continue;
    before(reporter.prototype, "onInit", (_reporter, vitest) => follow(vitest));
  }
}

let isFollowing = false;

const follow = guarded((vitest) => {
  if (isFollowing || !claim("vitest")) return;
  isFollowing = true;
  const log = openLog();
  process.once(
    "exit",
    guarded(() => record(vitest, log)),
  );
});

function record({ state, config }, log) {
  const files = state.getFiles();
  for (const [scope, file] of files.entries()) {
    const tests = testsOf(file, []);
    if (tests.length === 0 && file.result?.state === "fail") log.unloaded(file.filepath);
    for (const test of tests) if (test.status) log.test({ scope, file: file.filepath, ...test });
  }
  const finished = new Set(files.filter(isFinished).map((file) => file.filepath));
  const hasFailure = files.some((file) => file.result?.state === "fail");
  const planned = config.shard ? [] : state.getPaths();
  if (hasFailure || (files.every(isFinished) && planned.every((path) => finished.has(path)))) log.end();
}

function isFinished(file) {
  return statusOf(file) !== undefined && testsOf(file, []).every((test) => test.status);
}

function testsOf(suite, parents) {
  return suite.tasks.flatMap((task) => {
    const titles = [...parents, task.name];
    return task.tasks ? testsOf(task, titles) : [{ titles, status: statusOf(task) }];
  });
}

function statusOf(task) {
  const status = STATUSES[task.result?.state ?? task.mode];
  return task.fails && status === "passed" ? "skipped" : status;
}

module.exports = { attach };

//# sourceURL=goalcheck:vitest.cjs
