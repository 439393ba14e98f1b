import { excerpt, groupBy, plural } from "../../text.ts";

/** Paths by name when they are few, else by top folder, the fullest first: "tests/unit/ (120 files)". */
export function summariseFolders(paths: readonly string[], limit: number): string[] {
  if (paths.length <= limit) return paths.map((path) => excerpt(path, 120));
  const shared = sharedFolder(paths);
  const folders = groupBy(paths, (path) => {
    const slash = path.indexOf("/", shared.length);
    return slash === -1 ? shared || path : path.slice(0, slash + 1);
  });
  const groups = [...folders.values()].sort((a, b) => b.length - a.length);
  const shown = groups.length <= limit + 1 ? groups : groups.slice(0, limit);
  const hidden = groups.slice(shown.length).reduce((count, group) => count + group.length, 0);
  return [...shown.map(describeFolder), ...(hidden > 0 ? [plural(hidden, "other file")] : [])];
}

function describeFolder(paths: [string, ...string[]]): string {
  if (paths.length === 1) return excerpt(paths[0], 120);
  return `${excerpt(sharedFolder(paths), 120)} (${plural(paths.length, "file")})`;
}

/** The deepest folder that holds every path, with its final slash; empty for the root. */
function sharedFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0] ?? "");
  for (const path of paths) {
    while (!path.startsWith(folder)) folder = folderOf(folder.slice(0, -1));
  }
  return folder;
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
