import { posix } from "node:path";
import picomatch from "picomatch";
import { isTable, parseJsonTable, type Table, valueAt } from "../../../json.ts";
import { type Files, readText } from "../../../repo/files.ts";
import { foldersUp, resolvePath } from "../../../shell/paths.ts";
import { shellQuote } from "../../../text.ts";
import type { Hop } from "../types.ts";

export interface Package {
  folder: string;
  /** Empty when package.json is absent or unreadable. */
  manifest: Table;
}

const PNPM_PACKAGES = /^packages:[ \t]*(\[[^\]]*|(?:\r?\n(?:[ \t#-].*)?)*)/m;
const YAML_COMMENT = /#.*/g;
const YAML_ITEM = /[^\s"',[-][^\s"',]*/g;
/** The marks by which a filter also takes a package's dependencies or dependents. */
const FILTER_MARKS = /^\.\.\.\^?|\^?\.\.\.$|^\{(?=[^,]*$)|(?<=^\{[^,]{0,200})\}$/g;
const LONGEST_PATTERN = 300;

function readPackage(folder: string, files: Files): Package {
  return { folder, manifest: parseJsonTable(readText(files, posix.join(folder, "package.json")) ?? "") ?? {} };
}

/** The package that a package manager finds from a folder: the nearest one above, or else one yet to be made there. */
export function nearestPackage(folder: string, files: Files): Package {
  const home = foldersUp(folder).find((parent) => files.kind(posix.join(parent, "package.json")) === "file");
  return readPackage(home ?? folder, files);
}

export function scriptNames({ manifest }: Package): string[] {
  return isTable(manifest.scripts) ? Object.keys(manifest.scripts) : [];
}

export function scriptText({ manifest }: Package, name: string): string | null {
  const text = valueAt(manifest, ["scripts", name]);
  return typeof text === "string" ? text : null;
}

/** The script as a step, and what it runs. */
export function scriptHop(owner: Package, name: string, args: string[]): Hop[] {
  const text = scriptText(owner, name);
  const file = posix.join(owner.folder, "package.json");
  const step: Hop = { kind: "step", step: { kind: "package-script", file, name, exists: text !== null } };
  if (text === null) return [step];
  return [step, { kind: "shell", text: [text, ...args.map(shellQuote)].join(" "), folder: owner.folder }];
}

export function scriptWithHooks(owner: Package, name: string, args: string[]): Hop[] {
  return [
    ...scriptHop(owner, `pre${name}`, []),
    ...scriptHop(owner, name, args),
    ...scriptHop(owner, `post${name}`, []),
  ];
}

/** The packages of the workspace around a folder that the filters select by name or by folder; all, with no filter. */
export function workspacePackages(folder: string, filters: string[], files: Files): Package[] {
  const root = foldersUp(folder).find((parent) => workspacePatterns(parent, files).length > 0);
  if (root === undefined) return [];
  const [included, excluded] = splitNegated(workspacePatterns(root, files));
  const manifests = (patterns: string[]): string[] =>
    files.glob(patterns.flatMap((pattern) => resolvePath(root, `${pattern}/package.json`) ?? []));
  const leftOut = new Set(manifests(excluded));
  const members = manifests(included).filter((path) => !leftOut.has(path));
  const [wanted, unwanted] = splitNegated(filters);
  return members
    .map((path) => readPackage(posix.dirname(path), files))
    .filter((member) => wanted.length === 0 || wanted.some((filter) => isSelected(member, filter, folder)))
    .filter((member) => !unwanted.some((filter) => isSelected(member, filter, folder)));
}

function workspacePatterns(folder: string, files: Files): string[] {
  const { workspaces } = readPackage(folder, files).manifest;
  const pnpm = PNPM_PACKAGES.exec(readText(files, posix.join(folder, "pnpm-workspace.yaml")) ?? "")?.[1];
  const lerna = parseJsonTable(readText(files, posix.join(folder, "lerna.json")) ?? "")?.packages;
  const lists = [
    pnpm?.replace(YAML_COMMENT, "").match(YAML_ITEM),
    workspaces,
    valueAt(workspaces, ["packages"]),
    lerna,
  ];
  const patterns: unknown[] = lists.find(Array.isArray) ?? [];
  return patterns.filter((pattern) => typeof pattern === "string").filter(isUsablePattern);
}

function splitNegated(patterns: string[]): [string[], string[]] {
  const negated = patterns.filter((pattern) => pattern.startsWith("!"));
  return [patterns.filter((pattern) => !pattern.startsWith("!")), negated.map((pattern) => pattern.slice(1))];
}

function isSelected({ folder, manifest }: Package, filter: string, from: string): boolean {
  const selector = filter.replace(FILTER_MARKS, "");
  // Which packages changed since a commit, as in `[main]`, is not to be read from files.
  if (selector.startsWith("[")) return true;
  const name = typeof manifest.name === "string" ? manifest.name : posix.basename(folder);
  const path = resolvePath(from, selector) ?? "";
  return (
    matches(name, selector) ||
    matches(posix.basename(name), selector) ||
    matches(folder, `${path}/**`) ||
    matches(folder, path)
  );
}

export function matches(text: string, pattern: string): boolean {
  return isUsablePattern(pattern) && picomatch.isMatch(text, pattern);
}

function isUsablePattern(pattern: string): boolean {
  return pattern !== "" && pattern.length <= LONGEST_PATTERN && pattern.split("*").length <= 8;
}
