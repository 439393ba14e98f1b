// For runners that are ES modules: their classes can be reached only by importing them before the runner starts.
const { realpathSync } = require("node:fs");
const Module = require("node:module");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");

/** If the process runs the script that `cli` matches, lets `prepare` import files of that package first. */
function beforeMain(cli, prepare) {
  const entry = realpathSync(process.argv[1]);
  if (!cli.test(entry)) return;
  const load = (path) => import(pathToFileURL(join(entry.replace(cli, ""), path)).href);
  const { runMain } = Module;
  Module.runMain = (...args) => {
    const start = () => runMain(...args);
    prepare(load).then(start, start);
  };
}

function before(prototype, method, listener) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    listener(this, ...args);
    return original.apply(this, args);
  };
}

module.exports = { before, beforeMain };

//# sourceURL=goalcheck:classes.cjs
