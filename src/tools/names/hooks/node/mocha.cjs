const { stopWatching, watchEmitters } = require("./emitters.cjs");
const { claim, guarded, openLog } = require("./log.cjs");

const RUNNERS = ["Runner", "ParallelBufferedRunner"];

function attach() {
  // In parallel mode the main process hears of every test.
  if (process.env.MOCHA_WORKER_ID) return;
  let log;

  watchEmitters("Suite", (suite) => {
    if (!suite.root) return;
    stopWatching("Suite");
    let loading;
    const startLoading = guarded((_globals, file) => {
      if (!file || !claim("mocha")) return;
      log ??= openLog();
      loading = file;
    });
    const reportCrash = guarded((code) => {
      if (code === 0 || !loading) return;
      log.unloaded(loading);
      log.end();
    });
    suite.on("pre-require", startLoading);
    suite.on("post-require", () => {
      loading = undefined;
    });
    process.once("exit", reportCrash);
  });

  for (const className of RUNNERS) {
    watchEmitters(className, (runner) => {
      if (!runner.suite?.root) return;
      stopWatching(...RUNNERS);
      if (claim("mocha")) listen(runner, log ?? openLog());
    });
  }
}

function listen(runner, log) {
  const seen = new Set();
  const on = (event, listener) => runner.on(event, guarded(listener));
  const record = (status) => (test) => {
    // A failing hook, or an error outside any test, arrives as a failure too.
    if (test.type !== "test" || !test.file) return;
    const id = test.id ?? test.__mocha_id__;
    seen.add(id ?? test);
    log.test({ id, file: test.file, titles: test.titlePath(), status });
  };
  on("pass", record(runner._opts?.dryRun ? "skipped" : "passed"));
  on("fail", record("failed"));
  on("pending", record("skipped"));
  on("end", () => (runner.failures > 0 || seen.size >= runner.total) && log.end());
}

module.exports = { attach };

//# sourceURL=goalcheck:mocha.cjs
