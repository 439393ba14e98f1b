#!/usr/bin/env node
// Runs the bundles through V8's code cache, since compiling them takes longer than most commands do.
const fs = require("node:fs");
const path = require("node:path");
const { Script } = require("node:vm");

const WEEK_MS = 7 * 24 * 3_600_000;
const PIECE_BYTES = 2 ** 16;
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
function cacheFileFor(script) {
  const { XDG_CACHE_HOME, HOME, LOCALAPPDATA } = process.env;
  const folder = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && path.join(HOME, ".cache"));
  const command = isHook ? "hook" : /^[a-z]{1,9}$/.exec(args[0] ?? "")?.[0];
  return folder && command && path.join(folder, "goalcheck/code", `${script}-${process.version}-${command}`);
}

/** V8 runs a damaged cache and crashes. It is kept twice, since loading node:crypto costs more than comparing. */
function readCache(file) {
  const handle = fs.openSync(file, "r");
  try {
    const data = Buffer.allocUnsafeSlow(fs.fstatSync(handle).size / 2);
    const piece = Buffer.allocUnsafeSlow(PIECE_BYTES);
    if (fs.readSync(handle, data) < data.length) return undefined;
    for (let at = 0; at < data.length; at += PIECE_BYTES) {
      const twin = piece.subarray(0, fs.readSync(handle, piece));
      if (!twin.equals(data.subarray(at, at + PIECE_BYTES))) return undefined;
    }
    return data;
  } finally {
    fs.closeSync(handle);
  }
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

/** A quick run gains most, and takes other paths. So a cache that a long run made serves only until one has added to it. */
function run(source, filename, cacheFile, isQuick) {
  if (!cacheFile) return new Script(source, { filename }).runInThisContext();
  const quickFile = `${cacheFile}-quick`;
  const ofQuickRun = attempt(() => readCache(quickFile));
  const cachedData = ofQuickRun ?? attempt(() => readCache(cacheFile));
  const script = new Script(source, { filename, cachedData });
  process.once("exit", (code) => {
    const isMissing = !cachedData || script.cachedDataRejected || (isQuick() && !ofQuickRun);
    // A run that ended in an error has compiled little that the next will need.
    if (isMissing && code <= 1) attempt(() => saveCache(script, ofQuickRun || isQuick() ? quickFile : cacheFile));
  });
  return script.runInThisContext();
}

/** A bundle is a row of scripts, after a line with its digest and their lengths. It stays open, as it may be replaced. */
function load(bundle) {
  const filename = path.join(dist, `${bundle}.cjs`);
  const file = attempt(() => fs.openSync(filename, "r"));
  if (file === undefined) {
    console.error("goalcheck is not built. Run `npm install` in its folder, with scripts allowed.");
    // A stop hook that exits 2 would keep the agent working for ever.
    process.exit(isHook ? 1 : 2);
  }
  function read(start, length) {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString("latin1", 0, fs.readSync(file, bytes, 0, length, start));
  }
  const [contents] = read(0, 256).split("\n");
  const [, digest, ...lengths] = contents.split(" ");
  let partsLoaded = 0;
  const isQuick = () => partsLoaded === 1;
  function loadPart(part) {
    partsLoaded++;
    const start = lengths.slice(0, part).reduce((sum, length) => sum + Number(length), contents.length + 1);
    const source = read(start, Number(lengths[part]));
    return run(source, filename, cacheFileFor(`${digest}-${part}`), isQuick)(require, dist, loadPart);
  }
  return loadPart(0);
}

if (isHook) load("idle-hook").answerIfIdle(args, (payload) => load("main").main(args, payload));
else load("main").main(args);
