// Every Node process of a command loads this file. It waits for a test runner to start, and changes none of its options.
// Each hook ends with a sourceURL comment, which keeps it out of the project's coverage report.
const { isMainThread } = require("node:worker_threads");

const HOOKS = {
  ava: "./ava.cjs",
  jest: "./jest.cjs",
  mocha: "./mocha.cjs",
  node: "./node-test.cjs",
  vitest: "./vitest.cjs",
};

if (isMainThread && process.env.GOALCHECK_NAMES) {
  try {
    require("./log.cjs").keepShims();
    for (const runner of process.env.GOALCHECK_RUNNERS.split(" ")) {
      if (runner in HOOKS) require(HOOKS[runner]).attach();
    }
  } catch {
    // A run without names is better than a broken run.
  }
}

//# sourceURL=goalcheck:preload.cjs
