import { posix } from "node:path";
import { escapeGlob } from "../repo/patterns.ts";
import { isExpectedOutput, partFinder } from "./bearing.ts";
import { isSnapshotPath, isTestPath } from "./judges.ts";
import type { Guard } from "./schema.ts";

/**
 * A test, a setting or an expected output that is a symbolic link passes its part on to the files that it leads to.
 * Any other link among the tests may well lead to the product.
 */
export function withLinkTargets(guard: Guard, links: string[], linkTargets: (link: string) => string[]): Guard {
  const findPart = partFinder(guard);
  const targetsOf = (side: "tests" | "settings"): string[] =>
    links.flatMap((link) => {
      const part = findPart(link);
      const isJudge =
        side === "settings" || isTestPath(posix.basename(link)) || isSnapshotPath(link) || isExpectedOutput(link);
      return part?.side === side && !part.bearing && isJudge ? linkTargets(link) : [];
    });
  return {
    ...guard,
    testFiles: [...new Set([...guard.testFiles, ...targetsOf("tests").map(escapeGlob)])],
    files: [...new Set([...guard.files, ...targetsOf("settings")])].sort(),
  };
}
