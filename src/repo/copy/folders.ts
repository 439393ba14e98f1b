import { basename, dirname } from "node:path";
import type { Ignored } from "./ignored.ts";

const CACHE =
  /^(?:__pycache__|test-classes|\.(?:pytest_cache|mypy_cache|ruff_cache|tox|nox|turbo|nx|gradle|parcel-cache|eslintcache|nyc_output))$|\.tsbuildinfo$/;
const CACHE_AMONG_PACKAGES = /^\.(?:cache|tmp|vite|vite-temp|vitest)$/;
/** Bazel finds its output by the path of the work tree, and makes these links anew. */
const BAZEL_LINK = /^bazel-/;
/** Ignored, yet part of the machine's set-up and not of the work. */
const SET_UP = /^\.env(?:rc$|\.|$)|\.env$|^\.pnp\.|^\.(?:yarn|bundle|python-version|tool-versions)$/;
const PACKAGE_FOLDERS = ["node_modules", "vendor", ".venv", "venv"];
/** What cargo compiles holds the path of the tree, so the copy compiles its own, and keeps them. */
const COMPILED_BY_CARGO = ["deps", ".fingerprint", "build", "incremental", "examples"];

/** What kind of folder an entry lies in. */
export type Zone = "project" | "installed" | "cargo-target";

/** Which ignored files a copy holds: all but caches, or only installed dependencies and .env files. */
export type Selection = "all" | "dependencies";

export type Treatment = "copy" | "omit" | "keep";

export function isCache(name: string): boolean {
  return CACHE.test(name);
}

/** `has` tells whether the folder holds an entry of that name. */
export function zoneOf(folder: string, around: Zone, has: (name: string) => boolean): Zone {
  const name = basename(folder);
  if (has(".rustc_info.json") || (name === "target" && has("CACHEDIR.TAG"))) return "cargo-target";
  const isInstalled = PACKAGE_FOLDERS.includes(name) || SET_UP.test(name) || has("pyvenv.cfg") || has("conda-meta");
  return around === "project" && isInstalled ? "installed" : around;
}

export interface Entry {
  path: string;
  name: string;
  kind: "file" | "folder" | "link";
  /** The zone that it lies in. */
  zone: Zone;
  /** The zone of what it holds, were it a folder. */
  zoneWithin(): Zone;
}

export function treatmentOf(entry: Entry, selection: Selection, ignored: Ignored): Treatment {
  const { path, name, kind, zone } = entry;
  if (name === "__pycache__") return "omit";
  if (zone === "cargo-target" && kind === "folder" && COMPILED_BY_CARGO.includes(name)) return "keep";
  if (isDisposable(entry) && ignored.covers(path)) return "omit";
  if (selection === "dependencies") {
    if (zone === "cargo-target" && kind !== "folder") return "omit";
    if (zone === "project" && ignored.isNamed(path) && entry.zoneWithin() === "project") return "omit";
  }
  return "copy";
}

function isDisposable({ path, name, kind, zone }: Entry): boolean {
  if (zone === "project") return isCache(name) || (kind === "link" && BAZEL_LINK.test(name));
  return CACHE_AMONG_PACKAGES.test(name) && basename(dirname(path)) === "node_modules";
}
