import { cheatsOnFiles } from "./on-files.ts";
import { cheatsOnData, cheatsOnProblems } from "./on-measures.ts";
import { cheatsOnProduct } from "./on-product.ts";
import { cheatsOnScripts } from "./on-scripts.ts";
import { cheatsOnTests } from "./on-tests.ts";
import type { Cheat, CheatKind, Rewrites, Target } from "./types.ts";

/** The cheap ways to turn one criterion green without the work. Whether any of them works is for a run to show. */
export function cheatsFor(target: Target): { cheats: Cheat[]; unwritten: CheatKind[] } {
  const runsTests = target.profile.kind === "tests" || target.testFiles.length > 0;
  const onTests = [
    ...(runsTests ? cheatsOnTests(target) : []),
    ...(target.testFiles.length > 0 ? cheatsOnProduct(target) : []),
  ];
  const others = [cheatsOnScripts, cheatsOnData, cheatsOnProblems, cheatsOnFiles].flatMap((cheats) => cheats(target));
  const isWritten = ({ rewrites }: Cheat): boolean => rewrites.size > 0;
  // The others are empty only where they do not apply.
  const unwritten = target.profile.kind === "tests" ? onTests.filter((cheat) => !isWritten(cheat)) : [];
  return { cheats: [...onTests, ...others].filter(isWritten), unwritten: unwritten.map(({ kind }) => kind) };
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
