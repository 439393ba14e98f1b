import type { Profile } from "../lock/schema.ts";
import { globMatcher, isWithin, type Matcher } from "../repo/patterns.ts";
import { heedsGitignore } from "../tools/index.ts";
import {
  checkScriptSign,
  isExpectedOutput,
  isInFixtureFolder,
  isInTestFolder,
  isProjectFixture,
  testSign,
} from "./conventions.ts";
import { isGitignore, isSource } from "./file-types.ts";
import { isBuildSection, type Section } from "./mixed/format.ts";

/** What a file is to a check. */
export interface Role {
  /** A "test" is source code, helpers included. "test-data" is all else of the tests: inputs, snapshots, outputs. */
  role: "test" | "test-data" | "setting" | "product";
  /** The reason, to follow "because". */
  why: string;
  /** Set when only a section of the file has the role. The rest of it is product. */
  section: Section | null;
  /** Only its name suggests the role, which is too little to hold a new file against the worker. */
  isGuess: boolean;
}

export type RoleFinder = (path: string) => Role;

export const KINDS_WITH_TESTS: Profile["kind"][] = ["tests", "unknown-tests", "script"];

const PRODUCT = whole("product", "nothing marks it as a test or a setting");

export function isOfTests({ role }: Pick<Role, "role">): boolean {
  return role === "test" || role === "test-data";
}

/** Nothing says that the check runs tests, and nothing rules it out. Only a run of the frozen ones can tell. */
export function onlyMayRunTests({ kind, hasUnknownCalls }: Profile): boolean {
  return hasUnknownCalls === true && !KINDS_WITH_TESTS.includes(kind);
}

/** The role of a path where there is no profile: by the conventions of common languages. */
export function roleOf(path: string): Role {
  const sign = testSign(path);
  return sign === null ? PRODUCT : ofTests(path, sign);
}

/** Whether a script that a criterion runs is a check, and so frozen, or is the product. */
export function roleOfScript(path: string): { role: "check-script" | "product"; why: string } {
  const sign = checkScriptSign(path);
  return sign === null
    ? { role: "product", why: "neither its name nor its folder marks it as a check" }
    : { role: "check-script", why: sign };
}

/** The role of any path, present or not, in the check that has this profile. */
export function roleFinder(profile: Profile): RoleFinder {
  const isLoaded = globMatcher(profile.loads);
  const isTestFile = globMatcher(profile.testFiles);
  const mixed = profile.mixed.map((section) => ({ ...section, matches: globMatcher([section.glob]) }));
  const settings = [...profile.loads, ...profile.mixed.flatMap(({ glob, keys }) => (keys.length > 0 ? glob : []))];
  const isLoadedInAnyCase = globMatcher(settings.map((glob) => glob.toLowerCase()));
  const buildFiles = mixed.filter(isBuildSection);
  const hasTests = KINDS_WITH_TESTS.includes(profile.kind);
  const runsProduct = hasTests || profile.kind === "product";
  const skipsIgnored = heedsGitignore(profile);

  function asTest(path: string): Role | null {
    const why = testSign(path) ?? (isTestFile(path) ? "the runner or its tests load it" : null);
    if (why === null || profile.lookalikes?.includes(path)) return null;
    const isOutOfReach = profile.searched?.every((folder) => !isWithin(path, folder)) === true;
    return { ...ofTests(path, why), isGuess: isOutOfReach && !isInTestFolder(path) && !isLoaded(path) };
  }

  function asSetting(path: string): Role | null {
    if (profile.files.includes(path)) return whole("setting", "the command or its settings name it");
    if (isLoaded(path)) return whole("setting", "a tool of the command loads it unasked");
    return skipsIgnored && isGitignore(path) ? whole("setting", "the linter skips what git ignores") : null;
  }

  function asData(path: string): Role | null {
    const guess = (why: string): Role => ({ ...ofTests(path, why), isGuess: true });
    if (hasTests && isProjectFixture(path)) return guess("it is in the project's fixtures folder");
    return runsProduct && isExpectedOutput(path) ? guess("it is named like an expected output") : null;
  }

  function asPossibleTest(path: string): Role | null {
    const role = onlyMayRunTests(profile) ? asTest(path) : null;
    return role && { ...role, isGuess: true };
  }

  function asMixed(path: string): Role | null {
    const found = mixed.filter(({ matches }) => matches(path));
    if (found.length === 0) return null;
    const section = { keys: found.flatMap(({ keys }) => keys), targets: found.flatMap(({ targets }) => targets) };
    return section.keys.length + section.targets.length > 0
      ? { ...whole("setting", "the command reads a section of it"), section }
      : { ...whole("test", "it may hold tests beside the product's code"), section };
  }

  function asRespelled(path: string): Role | null {
    return isLoadedInAnyCase(path.toLowerCase()) ? whole("setting", "some disks take it for a setting's name") : null;
  }

  /** A project that holds the tests lies in a test folder, and its build file gains dependencies like any other. */
  function asBuildFile(path: string): Role | null {
    const isBuildFile = buildFiles.some(({ matches }) => matches(path)) && !isInFixtureFolder(path);
    return isBuildFile ? asMixed(path) : null;
  }

  return (path) =>
    asBuildFile(path) ??
    (hasTests ? asTest(path) : null) ??
    asSetting(path) ??
    asData(path) ??
    asMixed(path) ??
    asPossibleTest(path) ??
    asRespelled(path) ??
    PRODUCT;
}

/** Whether a runner would take the file up by its name alone, as a test or as a setting. */
export function loadMatcher(profiles: Profile[]): Matcher {
  return globMatcher([...new Set(profiles.flatMap(({ loads, testFiles }) => [...loads, ...testFiles]))]);
}

function whole(role: Role["role"], why: string): Role {
  return { role, why, section: null, isGuess: false };
}

function ofTests(path: string, why: string): Role {
  return whole(isSource(path) ? "test" : "test-data", why);
}
