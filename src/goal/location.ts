import { posix } from "node:path";
import type { Files } from "../repo/files.ts";

/** Folders that hold writing about the work, and not the work. */
const NOTES_FOLDER =
  /^(?:\..+|_?(?:(?:my|agent|ai|dev)[-_])?(?:goals?|longrun|docs?|documentation|specs?|plans?|planning|tasks?|todos?|notes?|issues|prompts|ralph|loops?|runs|openspec|backlog|memory|context|features|milestones|roadmap))$/i;
const PACKAGES_FOLDER = /^(?:packages|apps|crates|services|libs|modules)$/;
const GOAL_NAME = /^(?:goal|ralph_task|implementation_plan|plan)\.md$/i;
const MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml", "go.mod", "Makefile"];

/** Where a goal's commands run. For the usual names only the path decides, so that new files cannot move it. */
export function workingFolder(path: string, files: Files): string {
  const segments = posix.dirname(path).split("/");
  const notes = segments.findIndex(
    (name, index) => NOTES_FOLDER.test(name) && !PACKAGES_FOLDER.test(segments[index - 1] ?? ""),
  );
  const folder = segments.slice(0, notes < 0 ? undefined : notes).join("/") || ".";
  if (folder === "." || GOAL_NAME.test(posix.basename(path))) return folder;
  return MANIFESTS.some((name) => files.kind(`${folder}/${name}`) === "file") ? folder : ".";
}

/** Whether honest work may delete the whole goal file, as goal-loop does with a finished plan. */
export function isDisposable(path: string): boolean {
  return /^implementation_plan\.md$/i.test(posix.basename(path));
}
