import picomatch from "picomatch";

export type Matcher = (path: string) => boolean;

const GLOB_CHARACTERS = /[*?[\]{}()]/;
/** A folder such as `(shop)` or `[id]`, which web frameworks take literally. */
const ROUTE_FOLDER = /(?<=^|\/)[([][^/*|]*[)\]](?=\/)/g;

const FIRST_PLAIN_PIECE = /^[*/]*([\w.-]+(?:\/[\w.-]+)*)/;

/** Matches plain globs, and compiles them only when it is first asked. */
export function globMatcher(globs: string[]): Matcher {
  let matches: Matcher | undefined;
  return (path) => {
    if (globs.length === 0) return false;
    matches ??= picomatch(globs, { dot: true, flags: "s" });
    // picomatch's stars stop at a line break, which a file name may hold.
    return matches(path.replace(/[\n\r]/g, "_"));
  };
}

/**
 * Matches paths as a goal names them: a file, a folder with all it holds, or a glob. A glob with no slash applies in
 * every folder, and an entry that starts with "!" is an exception.
 */
export function pathMatcher(entries: string[]): Matcher {
  const isListed = anyOf(entries.filter((entry) => !entry.startsWith("!")));
  const isExcepted = anyOf(entries.filter((entry) => entry.startsWith("!")).map((entry) => entry.slice(1)));
  return (path) => isListed(path) && !isExcepted(path);
}

function anyOf(entries: string[]): Matcher {
  const names = entries.map((entry) => entry.normalize().replace(/\/+$/, ""));
  const globs = names
    .filter((name) => GLOB_CHARACTERS.test(name))
    .flatMap((name) => [name, name.replace(ROUTE_FOLDER, escapeGlob)])
    .map((name) => (name.includes("/") || !name.includes("*") ? name : `**/${name}`));
  const matchesGlob = globMatcher(globs.flatMap((glob) => [glob, `${glob}/**`]));
  return (given) => {
    const path = given.normalize();
    // Every entry is also tried as a name, since `app/[id]/` is a real folder in many projects.
    return names.some((name) => isWithin(path, name)) || matchesGlob(path);
  };
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "." || path === folder || (path.startsWith(folder) && path[folder.length] === "/");
}

/** Matches simple gitignore patterns, those without exceptions. */
export function ignoreMatcher(patterns: string[]): Matcher {
  // Compiling a glob costs far more than looking for a piece of text that every match has.
  const rules = patterns.map((pattern) => ({
    clue: FIRST_PLAIN_PIECE.exec(pattern)?.[1] ?? "",
    matches: globMatcher(globsOf(pattern)),
  }));
  return (path) => rules.some(({ clue, matches }) => path.includes(clue) && matches(path));
}

function globsOf(pattern: string): string[] {
  const name = pattern.replace(/\/$/, "");
  const glob = name.includes("/") ? name.replace(/^\//, "") : `**/${name}`;
  return pattern.endsWith("/") ? [`${glob}/**/*`] : [glob, `${glob}/**`];
}

/** A glob that matches this one path. */
export function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}
