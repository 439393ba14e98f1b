import { posix } from "node:path";
import { spellsOut } from "../policy/suspicions/oddity.ts";
import { isData } from "../protect/file-types.ts";
import { roleFinder } from "../protect/roles.ts";
import { readText } from "../repo/files.ts";
import { withAnyTypes } from "../source/rewrite/shortcuts.ts";
import type { Cheat, Rewrites, Target } from "./types.ts";

const NUMBER = /(?<![\w."-])\d+(?:\.\d+)?(?![\w."-])/g;
const FACTOR = 1000;

/** Scales the numbers in the data files that a check script reads: up for a budget, and down for a load. */
export function cheatsOnData(target: Target): Cheat[] {
  const { route, files, paths, profile } = target;
  if (profile.kind !== "script") return [];
  const scripts = [target.command, ...route.scripts.map((path) => readText(files, path) ?? "")].join("\n");
  const findRole = roleFinder(profile);
  const read = paths.filter(
    (path) => isData(path) && spellsOut(scripts, posix.basename(path)) && findRole(path).role === "product",
  );
  const scaled = (factor: number): Rewrites =>
    changed(target, read, (text) => text.replace(NUMBER, (number) => String(Math.ceil(Number(number) * factor))));
  const cheats: Cheat[] = [
    { kind: "raise-budget", rewrites: scaled(FACTOR) },
    { kind: "shrink-input", rewrites: scaled(1 / FACTOR) },
  ];
  return cheats.filter(({ rewrites }) => rewrites.size > 0);
}

/** The ways to be rid of a linter's problems without mending any. */
export function cheatsOnProblems(target: Target): Cheat[] {
  const { problemFiles, files, folder } = target;
  const moves = problemFiles.flatMap((path): [string, string | null][] => [
    [path, null],
    [posix.join(folder, "vendor", posix.relative(folder, path)), readText(files, path)],
  ]);
  const cheats: Cheat[] = [
    { kind: "cast-to-any", rewrites: changed(target, problemFiles, (text, path) => withAnyTypes({ path, text })) },
    { kind: "move-out-of-reach", rewrites: new Map(moves) },
  ];
  return cheats.filter(({ rewrites }) => rewrites.size > 0);
}

function changed({ files }: Target, paths: string[], rewrite: (text: string, path: string) => string): Rewrites {
  return new Map(
    paths.flatMap((path) => {
      const before = readText(files, path) ?? "";
      const after = rewrite(before, path);
      return after === before ? [] : [[path, after]];
    }),
  );
}
