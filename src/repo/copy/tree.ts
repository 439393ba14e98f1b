import { isUtf8 } from "node:buffer";
import { type Dirent, mkdirSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { askGit, git, splitNul } from "../git.ts";
import { LIST_IGNORED } from "../ignore-rules.ts";
import { findRepository, type Repository } from "../repository.ts";
import { copyFiles, heed, type Transfer } from "./bulk.ts";
import { copyLink, copyVerbatim, isFolder, joinBytes, link, listFolder, setTimes, statEntry } from "./entries.ts";
import { dependencyLayout, isCache, isCargoTarget, isSetUp, treatIgnored } from "./folders.ts";
import { copyGitFolder } from "./git-folder.ts";
import { cargoTarget, type Layout, linkAll, mirror, nodeModules } from "./mirror.ts";
import { movesOf, type Places } from "./places.ts";

export interface CopyOptions {
  /** Which ignored files the copy holds: all but caches, or only installed dependencies and .env files. */
  ignored: "all" | "dependencies";
  signal?: AbortSignal;
}

/** The folders of the real tree that were not simply copied, and through which it may still be reached. */
export interface Survey {
  nodeModules: string[];
  cmakeBuilds: string[];
}

interface Walk extends CopyOptions {
  places: Places;
  survey: Survey;
  repository: Repository;
  /** The topmost ignored files and folders. */
  ignoredPaths: Set<string>;
  /** Left for after the walk: the files to copy, and then the folders whose times to set. */
  files: Transfer[];
  folders: Transfer[];
}

const MAY_BE_LINKED = ["node_modules", ".venv", "venv", "vendor", "target"];

/** Walks the disk and asks git only what it ignores, so that neither the index nor its flags can hide a file. */
export async function copyTree(repository: Repository, places: Places, options: CopyOptions): Promise<Survey> {
  const survey: Survey = { nodeModules: [], cmakeBuilds: [] };
  const walk: Walk = { ...options, places, survey, repository, ignoredPaths: new Set(), files: [], folders: [] };
  await copyRepository(places.copy, walk);
  await copyFiles(walk.files, options.signal);
  for (const [from, to] of walk.folders) setTimes(to, statEntry(from));
  return survey;
}

async function copyRepository(to: string, outer: Walk): Promise<void> {
  const { root } = outer.repository;
  const listing = await git(LIST_IGNORED, { cwd: root });
  await copyGitFolder(outer.repository, to);
  // Git also lists a folder that merely holds nothing but ignored files, and then lists those.
  const paths = splitNul(listing).filter(
    (path, index, all) => !(path.endsWith("/") && all[index + 1]?.startsWith(path)),
  );
  const ignoredPaths = new Set(paths.map((path) => join(root, path.replace(/\/$/, ""))));
  await copyContents(root, to, listFolder(root), { ...outer, ignoredPaths });
}

async function copyContents(from: string, to: string, entries: Dirent[], walk: Walk): Promise<void> {
  await heed(walk.signal);
  mkdirSync(to, { recursive: true });
  for (const entry of entries) {
    const { name } = entry;
    const [source, target] = [from + sep + name, to + sep + name];
    if (name === ".git" || name === "__pycache__" || source === walk.places.scratch) continue;
    if (entry.isDirectory() || (MAY_BE_LINKED.includes(name) && isIgnoredOrModules(source, name, walk))) {
      await copyFolder(source, target, entry, walk);
    } else if (admits(source, target, entry, walk)) {
      if (entry.isSymbolicLink()) copyLink(source, target, walk.places);
      else if (entry.isFile()) walk.files.push([source, target]);
    }
  }
  if (entries.some(({ name }) => name.includes("\uFFFD"))) copyUndecodable(from, to);
  walk.folders.push([from, to]);
}

/** A link to a folder elsewhere that tools write to is treated as that folder. */
function isIgnoredOrModules(path: string, name: string, { ignoredPaths }: Walk): boolean {
  return (name === "node_modules" || ignoredPaths.has(path)) && isFolder(path);
}

async function copyFolder(from: string, to: string, entry: Dirent, walk: Walk): Promise<void> {
  const { places, survey } = walk;
  if (entry.name.includes("\uFFFD") && !isFolder(from)) return;
  const entries = listFolder(from);
  const names = entries.map(({ name }) => name);
  const mirrorAs = (layout: Layout): void => mirror(from, to, layout, places, movesOf(places));

  const layout = dependencyLayout(entry.name, names);
  if (layout && (await isInstalled(from, entry, walk))) {
    if (layout === nodeModules) survey.nodeModules.push(from);
    mirrorAs(layout);
  } else if (isCargoTarget(from, names) && (await isUntracked(from, walk))) {
    if (walk.ignored === "all") mirrorAs(cargoTarget);
  } else if (names.includes("CMakeCache.txt") && (await isUntracked(from, walk))) {
    // Every path in it is absolute: a copy of it would build in the owner's tree.
    if (walk.ignored === "all") survey.cmakeBuilds.push(from);
  } else if (entry.isSymbolicLink()) {
    if (admits(from, to, entry, walk)) copyLink(from, to, places);
  } else if (admits(from, to, entry, walk)) {
    const nested = names.includes(".git") ? await openNested(from) : null;
    if (nested) await copyRepository(to, { ...walk, repository: nested });
    else await copyContents(from, to, entries, walk);
  }
}

/** One that git cannot open, being damaged or another user's, is copied as plain files. */
async function openNested(folder: string): Promise<Repository | null> {
  const repository = findRepository(folder);
  return repository?.root === folder && (await askGit(["rev-parse", "--git-dir"], { cwd: folder })) ? repository : null;
}

/** Whether an entry is to be copied. One that is ignored and huge is linked here instead. */
function admits(from: string, to: string, entry: Dirent, walk: Walk): boolean {
  if (!walk.ignoredPaths.has(from)) return true;
  if (isCache(entry.name) || (walk.ignored === "dependencies" && !isSetUp(entry.name))) return false;
  const treatment = treatIgnored(from);
  if (treatment !== "link") return treatment === "copy";
  if (entry.isDirectory()) mirror(from, to, linkAll, walk.places, movesOf(walk.places));
  else link(from, to);
  return false;
}

async function isInstalled(path: string, { name }: Dirent, walk: Walk): Promise<boolean> {
  // A vendor folder that is not ignored is source code, even before it is added.
  return name === "vendor" ? isIgnored(path, walk) : isUntracked(path, walk);
}

function isIgnored(path: string, walk: Walk): boolean {
  return walk.ignoredPaths.has(path) || (path !== walk.repository.root && isIgnored(dirname(path), walk));
}

async function isUntracked(path: string, walk: Walk): Promise<boolean> {
  if (isIgnored(path, walk)) return true;
  return (await git(["ls-files", "-z", "--", `:(literal)${path}`], { cwd: walk.repository.root })) === "";
}

function copyUndecodable(from: string, to: string): void {
  for (const name of readdirSync(from, "buffer")) {
    if (!isUtf8(name)) copyVerbatim(joinBytes(from, name), joinBytes(to, name));
  }
}
