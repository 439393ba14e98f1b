import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder, statEntry } from "./entries.ts";
import { type Layout, nodeModules, vendor, virtualEnvironment } from "./mirror.ts";

const CACHE =
  /^(?:__pycache__|\.(?:pytest_cache|mypy_cache|ruff_cache|tox|nox|turbo|nx|gradle|parcel-cache|eslintcache|nyc_output))$|\.tsbuildinfo$/;
/** Ignored, yet part of the machine's set-up and not of the work. */
const SET_UP = /^\.env(?:rc$|\.|$)|\.env$|^\.pnp\.|^\.(?:yarn|bundle|python-version|tool-versions)$/;
/** What commands write to, so that a link would let them reach the owner's files. */
const WRITTEN =
  /^[._]?(?:build|dist|out|output|target|obj|bin|next|cache|coverage|logs?|te?mp)$|\.(?:log|db|sqlite3?)$/i;
const DATABASE = /\.(?:db|sqlite3?)$/i;
const MOST_COPIED = { bytes: 2 ** 28, files: 20_000 };

export function isCache(name: string): boolean {
  return CACHE.test(name);
}

export function isSetUp(name: string): boolean {
  return SET_UP.test(name);
}

/** How to mirror a folder of installed dependencies, given the names in it. */
export function dependencyLayout(name: string, contents: string[]): Layout | undefined {
  if (name === "node_modules") return nodeModules;
  if (contents.includes("pyvenv.cfg") || contents.includes("conda-meta")) return virtualEnvironment;
  return name === "vendor" ? vendor : undefined;
}

export function isCargoTarget(path: string, contents: string[]): boolean {
  if (contents.includes(".rustc_info.json")) return true;
  return basename(path) === "target" && existsSync(join(dirname(path), "Cargo.toml"));
}

/** What becomes of an ignored file or folder: huge data is linked, and huge output is left out. */
export function treatIgnored(path: string): "copy" | "link" | "omit" {
  if (DATABASE.test(path) || !isHuge(path)) return "copy";
  return WRITTEN.test(basename(path)) ? "omit" : "link";
}

function isHuge(top: string): boolean {
  const paths = [top];
  let bytes = 0;
  for (const path of paths) {
    const stats = statEntry(path);
    bytes += stats?.isFile() ? stats.size : 0;
    const names = stats?.isDirectory() ? listFolder(path).map(({ name }) => name) : [];
    if (!dependencyLayout(basename(path), names)) for (const name of names) paths.push(join(path, name));
    if (bytes > MOST_COPIED.bytes || paths.length > MOST_COPIED.files) return true;
  }
  return false;
}
