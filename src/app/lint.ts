import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseGoal } from "../goal/parse.ts";
import { gradeGoal } from "../lint/grade.ts";
import type { Grade } from "../lint/types.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { explainingFailure, locateGoal } from "./goals/locate.ts";
import { withProjectChecks } from "./goals/project-checks.ts";

/** Grades a goal without running anything. Any file will do, in a repository or not. */
export function lint({ cwd, goal }: { cwd: string; goal?: string }): Grade {
  const { root, path } = locateGoal(cwd, goal);
  const source = explainingFailure(path, () => readFileSync(join(root, path)));
  const files = diskFiles(root);
  return gradeGoal(withProjectChecks(parseGoal(source, { path, files }), root).goal, files);
}
