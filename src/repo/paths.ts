import { basename } from "node:path";

/** Whether a path, taken from the repository's root, stays inside the work tree. */
export function isInside(path: string): boolean {
  return !/^([/\\]|[a-z]:[/\\])|(^|[/\\])(\.\.|\.git)([/\\]|$)|\0/i.test(path);
}

/** Git adds ".lock" to the name of a draft while it writes to it. */
export const DRAFT_NAME = /\.(\d{1,10})\.goalcheck-tmp(?:\.lock)?$/;

/** Whether a file is a draft that some run has not finished with. */
export function isTemporary(path: string): boolean {
  return basename(path).startsWith(".") && DRAFT_NAME.test(path);
}
