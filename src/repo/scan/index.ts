import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, splitNul } from "../git.ts";
import { type FileId, hashNameOf, type Identity, isVersion, typeOf } from "../identity.ts";
import { globMatcher, ignoreMatcher } from "../patterns.ts";
import { findRepository, type Repository } from "../repository.ts";
import { type Difference, diffIndex, type Snapshot } from "../snapshot.ts";
import { ignoresCase } from "../spelling.ts";
import { identifyFile, identifyRepository, lstatIfThere, stampOf } from "./inspect.ts";
import { respellingFinder } from "./respelled.ts";
import { openStatIndex } from "./stat-index.ts";

export interface ScanRules {
  /** Gitignore patterns, as they stood at the freeze. */
  ignored: string[];
  /** Globs, without braces, of files that count even when they are ignored. */
  watched: string[];
  /** Gitignore patterns of what never counts. */
  caches: string[];
  /** Single files to look at wherever they are, inside a cache too. */
  probes: string[];
  ignoresRunBit?: boolean;
}

export interface Scan extends Snapshot {
  /** The files that were written, made or removed since the scan before, even if they hold what they held. */
  touched: Set<string>;
}

export type Scanner = () => Promise<Scan>;

interface Sighting {
  stamp: string;
  now: Identity | null;
  changedAtMs: number;
}

const ABSENT: Sighting = { stamp: "absent", now: null, changedAtMs: 0 };
/** File times come from a coarser clock than Date.now(). */
const CLOCK_SLACK_MS = 50;

/** Compares the files on disk with a commit by content, type and run bit. */
export async function openScanner(
  repository: Repository,
  base: string,
  rules: ScanRules,
  cacheFolder: string,
  originalOf: (file: string) => string = (file) => file,
): Promise<Scanner> {
  const index = await openStatIndex(repository, base, cacheFolder, rules.ignoresRunBit);
  const isWatched = globMatcher(rules.watched);
  const visibleRules = [...rules.ignored, ...rules.watched.map((glob) => `!/${glob}`), ...rules.caches];
  const forced = rules.ignored.length > 0 ? forcedAdditions(repository, base, rules) : Promise.resolve([]);
  const letterCase = ignoresCase(repository.root) ? "ignored" : "heeded";
  const findRespelled = letterCase === "ignored" ? respellingFinder(repository, base, index, visibleRules) : null;
  let previous: Map<string, Sighting> | null = null;

  async function look(path: string, baseId: FileId | null): Promise<Sighting> {
    const file = originalOf(join(repository.root, path));
    const stats = lstatIfThere(file);
    if (!stats) return ABSENT;
    if (stats.isDirectory()) {
      const now = existsSync(join(file, ".git")) ? await identifyRepository(file) : null;
      return { stamp: now?.id ?? ABSENT.stamp, now, changedAtMs: Number.POSITIVE_INFINITY };
    }
    const stamp = stampOf(stats);
    const known = previous?.get(path);
    if (known?.stamp === stamp) return known;
    return {
      stamp,
      now: identifyFile(file, stats, hashNameOf(base), baseId, rules.ignoresRunBit),
      changedAtMs: stats.ctimeMs,
    };
  }

  /** Of the additions, those that are only seen because they are watched. */
  async function ignoredAmong(added: string[], tracked: string[]): Promise<Set<string>> {
    const watched = rules.ignored.length > 0 ? added.filter(isWatched) : [];
    if (watched.length === 0) return new Set(rules.probes);
    const plainlySeen = new Set([
      ...(await index.additions([...rules.ignored, ...rules.caches], letterCase)),
      ...tracked,
    ]);
    return new Set([...watched.filter((path) => !plainlySeen.has(path)), ...rules.probes]);
  }

  return async () => {
    // Git keeps a ctime to the second, so it can vouch only for a file whose last change lies in an earlier second.
    const settledBeforeMs = Math.floor((Date.now() - CLOCK_SLACK_MS) / 1000) * 1000;
    const [{ additions: listed, suspects }, tracked, respelled = []] = await Promise.all([
      index.list(visibleRules, letterCase),
      forced,
      findRespelled?.(),
    ]);
    const added = listed.filter((path) => !isOwnWorktree(repository, path)).map((path) => path.replace(/\/$/, ""));
    const ignored = await ignoredAmong(added, tracked);
    const leftOut = suspects.some(({ after }) => after === null) ? await sparseFiles(repository) : new Set<string>();

    const sightings = new Map<string, Sighting>();
    const differences = new Map<string, Difference>();
    const settled: string[] = [];
    const additions = [...added, ...tracked, ...rules.probes].map((path) => ({ path, before: null, after: "" }));
    for (const { path, before, after } of [...respelled, ...suspects, ...additions]) {
      if (sightings.has(path) || (after === null && leftOut.has(path))) continue;
      // Git's word that a file is gone also covers one that is now reached only through a link.
      const sighting = after === null ? ABSENT : await look(path, before);
      sightings.set(path, sighting);
      leftOut.delete(path);
      if (!isVersion(sighting.now, before)) {
        differences.set(path, { base: before, now: sighting.now, isIgnored: ignored.has(path) });
      } else if (before && typeOf(before) !== "repository" && sighting.changedAtMs < settledBeforeMs) {
        settled.push(path);
      }
    }

    await index.vouchFor(settled);
    const touched = previous ? touchedSince(previous, sightings, repository) : new Set<string>();
    previous = sightings;
    return { differences, leftOut, touched };
  };
}

function touchedSince(before: Map<string, Sighting>, after: Map<string, Sighting>, { root }: Repository): Set<string> {
  const rewritten = [...after].filter(([path, { stamp }]) => before.get(path)?.stamp !== stamp);
  const removed = [...before].filter(
    ([path, { now }]) => now !== null && !after.has(path) && !lstatIfThere(join(root, path)),
  );
  return new Set([...rewritten, ...removed].map(([path]) => path));
}

/** Files that were put under git's care, ignored or not, since the base. */
async function forcedAdditions(repository: Repository, base: string, { caches }: ScanRules): Promise<string[]> {
  const isCache = ignoreMatcher(caches);
  const changes = await diffIndex(repository, base).catch(() => []);
  return changes.filter(({ path, before }) => before === null && !isCache(path)).map(({ path }) => path);
}

/** Some agent hosts keep linked work trees inside the project. */
function isOwnWorktree({ root, commonFolder }: Repository, path: string): boolean {
  return path.endsWith("/") && findRepository(join(root, path))?.commonFolder === commonFolder;
}

async function sparseFiles({ root, gitFolder }: Repository): Promise<Set<string>> {
  if (!existsSync(join(gitFolder, "info/sparse-checkout"))) return new Set();
  const entries = splitNul(await git(["ls-files", "-z", "-t"], { cwd: root }));
  return new Set(entries.filter((entry) => entry.startsWith("S ")).map((entry) => entry.slice(2)));
}
