// Listens inside each test file's process, where an early exit shows. The parent would count it as one pass.
const { readFileSync } = require("node:fs");
const { resolve } = require("node:path");
const { stopWatching, watchEmitters } = require("./emitters.cjs");
const { claim, guarded, openLog } = require("./log.cjs");

const DECLARES_TEST = /(?<![.\w])(?:test|it|describe|suite)(?:\.\w+)?\(/;
const OWN_EXIT = /\bafter\(.{0,500}?process\.exit\(/s;
const cwd = process.cwd();
const entry = process.argv[1];
const isParent = process.execArgv.includes("--test") && !process.env.NODE_TEST_CONTEXT;

function attach() {
  if (isParent && !/isolation[= ]none/.test(process.execArgv.join(" "))) return;
  let log;
  let hasTests = false;
  const source = process.env.NODE_TEST_CONTEXT && claim("node") ? readFileSync(entry, "utf8") : "";

  // Helpers and plain scripts are run too, and have no tests to wait for.
  if (source.includes("node:test") && DECLARES_TEST.test(source)) {
    log = openLog();
    const endWithoutTests = guarded((code) => {
      if (hasTests) return;
      if (code !== 0) log.unloaded(entry);
      log.end();
    });
    process.once("beforeExit", () => endWithoutTests(0));
    process.once("exit", (code) => code !== 0 && endWithoutTests(code));
  }

  watchEmitters("TestsStream", (stream) => {
    stopWatching("TestsStream");
    const begin = guarded((first) => {
      if (isWholeFile(first) || !claim("node")) return;
      hasTests = true;
      log ??= openLog();
      listen(stream, log);
      if (OWN_EXIT.test(source)) allowOwnExit(stream, log);
    });
    stream.once("test:enqueue", begin);
  });
}

/** A script that calls run() is a parent as well, and its "tests" are files. */
function isWholeFile({ name, file }) {
  return resolve(cwd, name) === file;
}

function listen(stream, log) {
  const titles = [];
  const on = (event, listener) => stream.on(event, guarded(listener));
  const record = (status) => (test) => {
    if (test.details?.type === "suite") return;
    log.test({
      // A test's own file is where test() was called, which may be a helper.
      file: isParent || !entry ? test.file : entry,
      titles: [...titles.slice(0, test.nesting), test.name],
      status: test.skip || test.todo ? "skipped" : status,
    });
  };
  on("test:start", ({ name, nesting }) => titles.splice(nesting, titles.length, name));
  on("test:pass", record("passed"));
  on("test:fail", record("failed"));
  on("test:plan", ({ nesting }) => nesting === 0 && log.end());
}

/** A test file may end itself in an after() hook, to be rid of open handles. Every test has to have run by then. */
function allowOwnExit(stream, log) {
  let pending = 1;
  stream.on("test:enqueue", () => pending++);
  for (const event of ["test:pass", "test:fail"]) stream.on(event, () => pending--);
  process.once(
    "exit",
    guarded(() => pending === 0 && log.end()),
  );
}

module.exports = { attach };

//# sourceURL=goalcheck:node-test.cjs
