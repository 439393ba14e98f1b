import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { escapeGlob, isWithin } from "../repo/patterns.ts";
import { findSpecs, specsIn } from "./specs/find.ts";

const GOAL = "[Gg][Oo][Aa][Ll].[Mm][Dd]";
const PLAN = "[Pp][Ll][Aa][Nn].md";
const ACTIVE_GOAL = /^active_goal:[ \t]*["']?([^\s"'#]+)/m;

/** In order of preference. */
const TIERS = [
  GOAL,
  `goals/*/${GOAL}`,
  `longrun/*/${GOAL}`,
  `.claude/${GOAL}`,
  "RALPH_TASK.md",
  PLAN,
  "IMPLEMENTATION_PLAN.md",
];

/** The goals that could be meant from a folder: those of the best tier that has any, in the nearest folder. */
export function findGoals(files: Files, folder: string): string[] {
  const folders = upToRoot(posix.normalize(`${folder}/`).slice(0, -1));
  for (const tier of TIERS) {
    for (const each of folders) {
      const found = files.glob([posix.join(escapeGlob(each), tier)]);
      if (found.length === 0) continue;
      // Beside a spec, a plan is only one of the tool's notes.
      const specs = tier === PLAN ? specsIn(files, each) : [];
      if (specs.length > 0) return specs;
      return tier.startsWith("goals/") ? preferActive(found, files, each) : found;
    }
  }
  return findSpecs(files, folders);
}

/** The goals of a folder that was named. A spec in it comes before a goal further up. */
export function findGoalsIn(files: Files, folder: string): string[] {
  const found = findGoals(files, folder);
  const specs = found.some((path) => isWithin(path, folder)) ? [] : specsIn(files, folder);
  return specs.length > 0 ? specs : found;
}

function upToRoot(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? ["."] : [folder, ...upToRoot(parent)];
}

function preferActive(goals: string[], files: Files, folder: string): string[] {
  const active = ACTIVE_GOAL.exec(readText(files, posix.join(folder, ".cursor/goal.config.yml")) ?? "")?.[1];
  const name = posix.basename(active?.replace(/\/goal\.md$/i, "") ?? "");
  const named = goals.filter((path) => posix.basename(posix.dirname(path)) === name);
  return named.length > 0 ? named : goals;
}
