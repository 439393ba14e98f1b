// Jest gathers every result in one object, whatever its reporters. This reads that object when the process ends.
const Module = require("node:module");
const { claim, guarded, openLog } = require("./log.cjs");

const JEST_CORE = /[/\\]@jest[/\\]core[/\\]/;
const STATUSES = { passed: "passed", failed: "failed" };

function attach() {
  const load = Module._load;
  Module._load = function (request, parent, ...rest) {
    const exports = load.call(this, request, parent, ...rest);
    if (request !== "@jest/test-result" || !JEST_CORE.test(parent?.filename)) return exports;
    const makeEmptyAggregatedTestResult = () => {
      const run = exports.makeEmptyAggregatedTestResult();
      follow(run);
      return run;
    };
    return Object.create(exports, { makeEmptyAggregatedTestResult: { value: makeEmptyAggregatedTestResult } });
  };
}

const follow = guarded((run) => {
  if (!claim("jest")) return;
  const log = openLog();
  process.once(
    "exit",
    guarded((code) => record(run, code, log)),
  );
});

function record(run, exitCode, log) {
  for (const [scope, { testFilePath: file, testResults, testExecError }] of run.testResults.entries()) {
    if (testExecError && testResults.length === 0) log.unloaded(file);
    for (const { ancestorTitles, title, status, failing } of testResults) {
      const isExpectedFailure = failing && status === "passed";
      const titles = [...ancestorTitles, title];
      log.test({ scope, file, titles, status: isExpectedFailure ? "skipped" : (STATUSES[status] ?? "skipped") });
    }
  }
  const hasBailed = exitCode !== 0 && run.numFailedTests > 0;
  if (run.testResults.length >= run.numTotalTestSuites || hasBailed) log.end();
}

module.exports = { attach };

//# sourceURL=goalcheck:jest.cjs
