import { existsSync } from "node:fs";
import { join } from "node:path";
import { LOCK_SUFFIX } from "../../lock/suffix.ts";
import { diskFiles } from "../../repo/disk-files.ts";

/** Where a lock's file is on disk. A tool that archives the goal's folder takes the lock along. */
export async function placeOfLock(root: string, path: string): Promise<string> {
  if (existsSync(join(root, path))) return path;
  const { findMove, movedPath } = await import("../../goal/moves.ts");
  const move = findMove(`${path.slice(0, -LOCK_SUFFIX.length)}.md`, diskFiles(root));
  return move ? movedPath(path, move) : path;
}
