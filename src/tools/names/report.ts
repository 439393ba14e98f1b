import { realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";
import { homeFolder } from "../../repo/home.ts";
import { ignoresCase, spelledIn } from "../../repo/spelling.ts";
import { secretMasker } from "../../run/secrets.ts";
import type { TestReport, TestResult, TestStatus } from "../results.ts";
import type { RawRun } from "./types.ts";

/** When several runs hold one test, any failure stands, and a pass outweighs a run that left the test out. */
const WEIGHTS: Record<TestStatus, number> = { skipped: 0, passed: 1, failed: 2 };
const OBJECT_ADDRESS = / at 0x[0-9a-f]{6,16}\b/g;

/** One sorted report, with names that are unique in their file and free of anything that differs between runs. */
export function toReport(runs: RawRun[], root: string): TestReport {
  // The longer spelling goes first, as one may hold the other: /private/tmp and /tmp.
  const roots = [...new Set([root, realpathSync(root)])].sort((a, b) => b.length - a.length);
  const clean = titleCleaner(roots);
  const nameOf = fileNamer(root, roots);
  const named = runs.flatMap((run) => nameTests(run, nameOf, clean)).sort(byNameThenWeight);
  // Only a file can later be asked for its tests.
  const unloaded = runs.flatMap((run) => run.unloaded).filter(isFile);
  return {
    tests: named.filter(({ file, name }, index) => file !== named[index - 1]?.file || name !== named[index - 1]?.name),
    unloaded: [...new Set(unloaded.map(nameOf))].sort(),
    isComplete: runs.every((run) => run.isComplete),
  };
}

function byNameThenWeight(a: TestResult, b: TestResult): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  if (a.name !== b.name) return a.name < b.name ? -1 : 1;
  return WEIGHTS[b.status] - WEIGHTS[a.status];
}

/** Names go into the lock, which is committed: they may hold neither a secret nor a path of this machine. */
function titleCleaner(roots: string[]): (title: string) => string {
  const mask = secretMasker(process.env);
  // /tmp and /root tell nothing of a machine, and a title may well spell them out.
  const own = Object.entries({ TMPDIR: tmpdir(), HOME: homeFolder() }).filter(([, path]) => path.lastIndexOf(sep) > 0);
  const places = [...roots.map((root) => [".", root] as const), ...own];
  return (title) =>
    mask(places.reduce((text, [name, path]) => text.replaceAll(path, name), title)).replace(OBJECT_ADDRESS, "");
}

function nameTests(run: RawRun, nameOf: (file: string) => string, clean: (title: string) => string): TestResult[] {
  const usesByScope = new Map<number | undefined, Map<string, Map<string, number>>>();
  return run.tests.map(({ file: path, titles, status, scope }) => {
    const file = nameOf(path);
    const title = clean(titles.join(" > "));
    const uses = innerMap(innerMap(usesByScope, scope), file);
    let count = uses.get(title) ?? 0;
    let name = title;
    while (uses.has(name)) name = `${title} #${++count}`;
    uses.set(title, count).set(name, 1);
    return { file, name, status };
  });
}

function innerMap<Key, Value>(maps: Map<Key, Map<string, Value>>, key: Key): Map<string, Value> {
  return maps.get(key) ?? innerMap(maps.set(key, new Map()), key);
}

/** A runner repeats the spelling of its command line, which some disks do not insist on. */
function fileNamer(root: string, roots: string[]): (file: string) => string {
  const names = new Map<string, string>();
  const isLenient = ignoresCase(root);
  return (file) => {
    const path = names.get(file) ?? (isLenient ? spelledIn(root, fromRoot(file, roots)) : fromRoot(file, roots));
    names.set(file, path);
    return path;
  };
}

function fromRoot(file: string, roots: string[]): string {
  if (!isAbsolute(file)) return file;
  const root = roots.find((candidate) => (file + sep).startsWith(candidate + sep));
  // A path outside the tree is the same from every copy only as it stands.
  return root === undefined ? file : relative(root, file).replaceAll(sep, "/") || ".";
}

function isFile(path: string): boolean {
  try {
    return isAbsolute(path) && statSync(path).isFile();
  } catch {
    return false;
  }
}
