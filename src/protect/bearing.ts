import type { Profile } from "../lock/schema.ts";
import { globMatcher, isWithin, type Matcher } from "../repo/patterns.ts";
import { isInTestFolder, isTestPath } from "./judges.ts";
import type { Bearing } from "./mixed/index.ts";

/** The part that a file plays in one check's judge. */
export interface Part {
  side: "tests" | "settings";
  /** Set for a file of which only some parts bear on the check. */
  bearing: Bearing | null;
  /** Only its name suggests the part, which is too little to hold a new file against the worker. */
  isGuess?: boolean;
}

export type PartFinder = (path: string) => Part | null;

export const KINDS_WITH_TESTS: Profile["kind"][] = ["tests", "unknown-tests", "script"];
const HEEDS_GITIGNORE = ["ruff", "biome", "oxlint", "prettier"];
const SOURCE = /\.(?:py|[cm]?[jt]sx?|sh|bash|rb|go|rs|php|java|kt|cs|swift|c|cc|cpp|h|exs?|lua)$/;
/** Deeper down, `fixtures/` is as likely to hold an application's seed data. */
const PROJECT_FIXTURES = /^(?:(?:packages|crates)\/[^/]+\/)?fixtures\//;
const EXPECTED_OUTPUT = /(?:^|[/._-])(?:expected|golden|esperad[oa])(?:[/._-]|$)/i;
const PROSE = /\.(?:mdx?|rst|adoc)$/;

export function isSource(path: string): boolean {
  return SOURCE.test(path);
}

export function isGitignore(path: string): boolean {
  return path === ".gitignore" || path.endsWith("/.gitignore");
}

export function heedsGitignore({ kind, runners }: Profile): boolean {
  return kind === "lint" && runners.some((name) => HEEDS_GITIGNORE.includes(name));
}

export function partFinder(profile: Profile): PartFinder {
  const isLoaded = globMatcher(profile.loads);
  const isTestFile = globMatcher(profile.testFiles);
  const mixed: (Bearing & { matches: Matcher })[] = profile.mixed.map((part) => ({
    ...part,
    matches: globMatcher([part.glob]),
  }));
  const hasTests = KINDS_WITH_TESTS.includes(profile.kind);
  const runsProduct = hasTests || profile.kind === "product";
  const isOutOfReach = (path: string): boolean =>
    profile.searched?.every((folder) => !isWithin(path, folder)) === true && !isInTestFolder(path) && !isLoaded(path);

  return (path) => {
    if (hasTests && (isTestPath(path) || isTestFile(path)) && !profile.namesakes?.includes(path))
      return { side: "tests", bearing: null, ...(isOutOfReach(path) && { isGuess: true }) };
    if (profile.files.includes(path) || isLoaded(path) || (heedsGitignore(profile) && isGitignore(path)))
      return { side: "settings", bearing: null };

    const isData = (hasTests && PROJECT_FIXTURES.test(path)) || (runsProduct && isExpectedOutput(path));
    if (isData) return { side: "tests", bearing: null, isGuess: true };

    const parts = mixed.filter(({ matches }) => matches(path));
    if (parts.length === 0) return null;
    const bearing = { keys: parts.flatMap(({ keys }) => keys), targets: parts.flatMap(({ targets }) => targets) };
    return { side: bearing.keys.length + bearing.targets.length > 0 ? "settings" : "tests", bearing };
  };
}

export function isExpectedOutput(path: string): boolean {
  return EXPECTED_OUTPUT.test(path) && !isSource(path) && !PROSE.test(path) && !path.startsWith("src/");
}

/** Whether a runner would take the file up by its name alone, as a test or as a setting. */
export function loadMatcher(guards: Profile[]): Matcher {
  return globMatcher([...new Set(guards.flatMap(({ loads, testFiles }) => [...loads, ...testFiles]))]);
}
