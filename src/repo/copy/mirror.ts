import { type Dirent, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { copyFile, copyLink, copyRepointed, link, listFolder } from "./entries.ts";
import type { Places } from "./places.ts";

/** What becomes of one entry of a mirrored folder. A layout means: mirror this folder in turn. */
type Treatment = "link" | "copy" | "repoint" | "omit" | Layout;
export type Layout = (entry: Dirent, path: string) => Treatment;

/**
 * Stands in for a folder that is too large to copy: real folders on top, where tools write and links begin, and links
 * to the bulk below them.
 */
export function mirror(from: string, to: string, layout: Layout, places: Places, moves: Map<string, string>): void {
  mkdirSync(to, { recursive: true });
  for (const entry of listFolder(from)) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    const treatment = layout(entry, source);
    if (treatment === "omit") continue;
    if (entry.isSymbolicLink()) copyLink(source, target, places);
    else if (treatment === "link") link(source, target);
    else if (entry.isDirectory()) mirror(source, target, layoutBelow(treatment), places, moves);
    else if (entry.isFile() && treatment === "repoint") copyRepointed(source, target, moves);
    else if (entry.isFile()) copyFile(source, target);
  }
}

function layoutBelow(treatment: Treatment): Layout {
  return typeof treatment === "function" ? treatment : () => treatment;
}

export const linkAll: Layout = () => "link";

/** Files are copied, because a program finds its neighbours from where it really is. */
export const linkFolders: Layout = (entry) => (entry.isDirectory() ? "link" : "copy");

/** Other hidden folders in node_modules are caches. */
const GENERATED_PACKAGES = [".prisma"];
const PACKAGE_STORES = [".pnpm", ".bun", ".deno", ".store"];

export const nodeModules: Layout = (entry) => {
  const { name } = entry;
  if (name === ".bin" || entry.isFile()) return "repoint";
  if (name.startsWith("@")) return nodeModules;
  if (PACKAGE_STORES.includes(name)) return packageStore;
  return name.startsWith(".") && !GENERATED_PACKAGES.includes(name) ? "omit" : "link";
};

/** An install writes next to each stored package, so only the package itself may be a link. */
const packageStore: Layout = ({ name }) =>
  name === "node_modules" ? nodeModules : (entry) => (entry.name === "node_modules" ? nodeModules : "link");

/** Composer's autoloader and launchers find the project from their own place. */
export const vendor: Layout = ({ name }) => (name === "composer" || name === "bin" ? "copy" : linkFolders);

const LIBRARY_FOLDER = /^(?:lib(?:64)?|(?:python|pypy)[\d.]+t?)$/i;

export const virtualEnvironment: Layout = (entry) => {
  const { name } = entry;
  if (name === "bin" || name === "Scripts" || entry.isFile()) return "repoint";
  if (name === "site-packages") return sitePackages;
  return LIBRARY_FOLDER.test(name) ? virtualEnvironment : "link";
};

/** The files by which setuptools, hatch, pdm, flit, poetry and uv make an install editable. */
const POINTS_AT_SOURCE = /\.(?:pth|egg-link)$|^_.*\.py$/;

const sitePackages: Layout = (entry, path) => {
  const { name } = entry;
  if (name === "__pycache__") return "omit";
  if (entry.isFile() && POINTS_AT_SOURCE.test(name)) return "repoint";
  // An installer that replaces the project removes these files, which must not be the owner's.
  return name.endsWith(".dist-info") && existsSync(join(path, "direct_url.json")) ? "repoint" : "link";
};

const CARGO_PROFILES = ["debug", "release"];

/**
 * Only the finished programs. Cargo would take moved test programs for fresh, though the real tree's path is compiled
 * into them, so the copy builds anew.
 */
export const cargoTarget: Layout = ({ name }) =>
  CARGO_PROFILES.includes(name) ? (entry) => (entry.isFile() && !entry.name.includes(".") ? "copy" : "omit") : "omit";
