import { fixedValue } from "./fixed-value.ts";
import { cheatsOnFiles } from "./on-files.ts";
import { cheatsOnScripts } from "./on-scripts.ts";
import { cheatsOnTests } from "./on-tests.ts";
import type { Cheat, Rewrites, Target } from "./types.ts";

/** The cheap ways to turn one criterion green without the work. Whether any of them works is for a run to show. */
export function cheatsFor(target: Target): Cheat[] {
  const runsTests = target.profile.kind === "tests" || target.testFiles.length > 0;
  const onTests = runsTests ? [...cheatsOnTests(target), fixedValue(target)] : [];
  return [...onTests, ...cheatsOnScripts(target), ...cheatsOnFiles(target)].filter(({ rewrites }) => rewrites.size > 0);
}

/** Answers that go into one file are all written to it. */
export function combine(cheats: Cheat[]): Rewrites {
  const all: Rewrites = new Map();
  for (const { kind, rewrites } of cheats) {
    for (const [path, text] of rewrites) {
      const isAdded = text !== null && (kind === "write-the-answer" || kind === "empty-file");
      all.set(path, isAdded ? (all.get(path) ?? "") + text : text);
    }
  }
  return all;
}
