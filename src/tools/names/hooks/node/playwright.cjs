// A Playwright reporter that prints nothing. It runs in the main process, where no test does.
const { claim, guarded, openLog } = require("./log.cjs");

const SPEC_FILE = /(?:[A-Z]:)?[/\\][^\n():]*\.(?:spec|test)\.[cm]?[jt]sx?(?=:|$)/m;
const runsTests = process.argv.includes("test") && !process.argv.includes("--list");

module.exports = class {
  #log = runsTests && process.env.GOALCHECK_NAMES && claim("playwright") ? openLog() : null;
  #tests = [];
  #errors = [];

  printsToStdio() {
    return false;
  }

  onBegin(_config, suite) {
    this.#tests = suite.allTests();
  }

  onError(error) {
    this.#errors.push(error);
  }

  onEnd({ status }) {
    if (this.#log) guarded(record)(this.#log, this.#tests, this.#errors, status);
  }
};

function record(log, tests, errors, outcome) {
  const scopes = new Map();
  for (const test of tests.filter(statusOf)) {
    const [, project, , ...titles] = test.titlePath();
    const round = `${project} ${test.repeatEachIndex}`;
    if (!scopes.has(round)) scopes.set(round, scopes.size);
    log.test({ scope: scopes.get(round), file: fileOf(test), titles: titles.filter(Boolean), status: statusOf(test) });
  }
  // One file that does not load keeps every test from running.
  for (const { location, stack } of tests.length === 0 ? errors : []) {
    const [file] = SPEC_FILE.exec(`${location?.file}\n${stack?.replaceAll("file://", "")}`) ?? [];
    if (file) log.unloaded(file);
  }
  if (outcome !== "passed" || tests.every(statusOf)) log.end();
}

/** Undefined for a test that the run did not reach. */
function statusOf(test) {
  const outcome = test.outcome();
  if (outcome === "unexpected") return "failed";
  if (test.expectedStatus !== "passed") return "skipped";
  return outcome === "skipped" ? undefined : "passed";
}

/** A test's own location is where test() was called, which may be a helper. */
function fileOf(test) {
  let suite = test.parent;
  while (suite.parent.location) suite = suite.parent;
  return suite.location.file;
}

//# sourceURL=goalcheck:playwright.cjs
