#!/usr/bin/env node
// Runs the bundles through V8's code cache, since compiling them takes longer than most commands do.
const fs = require("node:fs");
const path = require("node:path");
const { Script } = require("node:vm");

const WEEK_MS = 7 * 24 * 3_600_000;
const dist = path.join(__dirname, "../dist");
const args = process.argv.slice(2);
const isHook =
  /^(verify|guard)$/.test(args[0]) && args.includes("--hook") && !args.includes("--help") && !args.includes("-h");

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The cache holds the functions that have run, so each command has its own. */
function cacheFileFor(source) {
  const { XDG_CACHE_HOME, HOME, LOCALAPPDATA } = process.env;
  const folder = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && path.join(HOME, ".cache"));
  const [, digest] = /\/\*(\w+)\*\//.exec(source);
  const command = isHook ? "hook" : /^[a-z]{1,9}$/.exec(args[0] ?? "")?.[0];
  return folder && command && path.join(folder, "goalcheck/code", `${digest}-${process.version}-${command}`);
}

/** V8 runs a damaged cache and crashes. It is kept twice, since loading node:crypto costs more than comparing. */
function readCache(file) {
  const bytes = fs.readFileSync(file);
  const data = bytes.subarray(0, bytes.length / 2);
  return data.equals(bytes.subarray(data.length)) ? data : undefined;
}

function saveCache(script, file) {
  const folder = path.dirname(file);
  const draft = `${file}.${process.pid}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const old of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (Date.now() - fs.statSync(old).mtimeMs > WEEK_MS) fs.rmSync(old);
  }
  try {
    const data = script.createCachedData();
    fs.writeFileSync(draft, Buffer.concat([data, data]));
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function load(bundle) {
  const filename = path.join(dist, `${bundle}.cjs`);
  const source = attempt(() => fs.readFileSync(filename, "latin1"));
  if (source === undefined) {
    console.error("goalcheck is not built. Run `npm install` in its folder, with scripts allowed.");
    // A stop hook that exits 2 would keep the agent working for ever.
    process.exit(isHook ? 1 : 2);
  }
  const cacheFile = cacheFileFor(source);
  const cachedData = cacheFile && attempt(() => readCache(cacheFile));
  const script = new Script(source, { filename, cachedData });
  if (cacheFile && (!cachedData || script.cachedDataRejected)) {
    // A run that ended in an error has compiled little that the next will need.
    process.once("exit", (code) => code > 1 || attempt(() => saveCache(script, cacheFile)));
  }
  const loaded = { exports: {} };
  script.runInThisContext()(require, loaded, dist);
  return loaded.exports;
}

if (isHook) load("idle-hook").answerIfIdle(args, (payload) => load("main").main(args, payload));
else load("main").main(args);
