/** Whether a path, taken from the repository's root, stays inside the work tree. */
export function isInside(path: string): boolean {
  return !/^([/\\]|[a-z]:[/\\])|(^|[/\\])(\.\.|\.git)([/\\]|$)|\0/i.test(path);
}
