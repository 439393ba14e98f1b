import { posix } from "node:path";
import type { Profile } from "../lock/schema.ts";
import { escapeGlob } from "../repo/patterns.ts";
import { isExpectedOutput, partFinder } from "./bearing.ts";
import { isSnapshotPath, isTestPath } from "./judges.ts";

/**
 * A test, a setting or an expected output that is a symbolic link passes its part on to the files that it leads to.
 * Any other link among the tests may well lead to the product.
 */
export function withLinkTargets(profile: Profile, links: string[], linkTargets: (link: string) => string[]): Profile {
  const findPart = partFinder(profile);
  const targetsOf = (side: "tests" | "settings"): string[] =>
    links.flatMap((link) => {
      const part = findPart(link);
      const isJudge =
        side === "settings" || isTestPath(posix.basename(link)) || isSnapshotPath(link) || isExpectedOutput(link);
      return part?.side === side && !part.bearing && isJudge ? linkTargets(link) : [];
    });
  return {
    ...profile,
    testFiles: [...new Set([...profile.testFiles, ...targetsOf("tests").map(escapeGlob)])],
    files: [...new Set([...profile.files, ...targetsOf("settings")])].sort(),
  };
}
