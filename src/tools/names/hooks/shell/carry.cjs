// macOS takes the library paths out of the environment whenever a system shell starts. This starts one of our scripts
// with them under another name, for the script to put back.
const { spawnSync } = require("node:child_process");
const { join } = require("node:path");

const LIBRARY_VARIABLE = /^(?:DY)?LD_\w+$/;

/** `name` is the script's `$0`. */
module.exports = function carry(script, name, args) {
  const exports = Object.entries(process.env)
    .filter(([variable]) => LIBRARY_VARIABLE.test(variable))
    .map(([variable, value]) => `export ${variable}='${value.replaceAll("'", "'\\''")}'`);
  const env = { ...process.env, GOALCHECK_LIBRARIES: exports.join("\n"), GOALCHECK_SCRIPT: join(__dirname, script) };
  const start = 'eval "$GOALCHECK_LIBRARIES"; source "$GOALCHECK_SCRIPT"';
  const { status, signal } = spawnSync("bash", ["-c", start, name, ...args], { env, stdio: "inherit" });
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 127);
};

//# sourceURL=goalcheck:carry.cjs
