// goalcheck, as `goalcheck install --vendor` committed it. Run it with: node .goalcheck/goalcheck --help
// It unpacks the parts beside it into your cache folder, once, and starts the program there.
// It uses import() alone, since the project's package.json decides whether Node takes it for a module.
const DIGEST = "";

import("node:module").then(({ createRequire }) => {
  const require = createRequire(process.argv[1]);
  const fs = require("node:fs");
  const path = require("node:path");

  function fail(message) {
    console.error(`goalcheck: ${message}`);
    // A stop hook that exits 2 would keep the agent working for ever.
    process.exit(process.argv.includes("--hook") ? 1 : 2);
  }

  function attempt(action) {
    try {
      return action();
    } catch {
      return undefined;
    }
  }

  function readArchive() {
    const partFile = (number) => path.join(path.dirname(process.argv[1]), `part-${number}`);
    const parts = [];
    while (fs.existsSync(partFile(parts.length + 1))) parts.push(fs.readFileSync(partFile(parts.length + 1)));
    const packed = Buffer.concat(parts.map((part) => part.subarray(1)));
    const archive = attempt(() => require("node:zlib").brotliDecompressSync(packed));
    if (archive && require("node:crypto").createHash("sha256").update(archive).digest("hex") === DIGEST) return archive;
    return fail("The copy in .goalcheck is damaged. Restore it from git, or run `goalcheck install --vendor` again.");
  }

  /** Something may have cleaned up a part of the cache. */
  function isWhole(folder) {
    const hasSize = ([name, size]) => fs.statSync(path.join(folder, name)).size === size;
    return attempt(() => JSON.parse(fs.readFileSync(path.join(folder, "index"), "utf8")).every(hasSize));
  }

  /** Each file appears at once, so that two first runs cannot disturb each other. */
  function put(file, bytes) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(`${file}.${process.pid}`, bytes);
    fs.renameSync(`${file}.${process.pid}`, file);
  }

  function unpackedIn(cache) {
    fs.mkdirSync(cache, { recursive: true, mode: 0o700 });
    if (process.getuid && fs.lstatSync(cache).uid !== process.getuid()) return undefined;
    const folder = path.join(cache, DIGEST.slice(0, 32));
    if (isWhole(folder)) return folder;
    const archive = readArchive();
    const index = archive.subarray(0, archive.indexOf("\n") + 1);
    let offset = index.length;
    for (const [name, size] of JSON.parse(index)) {
      put(path.join(folder, name), archive.subarray(offset, offset + size));
      offset += size;
    }
    put(path.join(folder, "index"), index);
    return folder;
  }

  const { XDG_CACHE_HOME, HOME, LOCALAPPDATA } = process.env;
  const cache = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && path.join(HOME, ".cache"));
  // A sandbox may allow writes to the temporary folder alone.
  const folder =
    (cache && attempt(() => unpackedIn(path.resolve(cache, "goalcheck/vendored")))) ||
    attempt(() => unpackedIn(path.resolve(require("node:os").tmpdir(), `vendored-goalcheck-${process.getuid?.()}`))) ||
    fail("There is no folder to unpack into. Point XDG_CACHE_HOME at a writable one.");
  require(path.join(folder, "bin/goalcheck.js"));
});
