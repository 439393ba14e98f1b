import { isUtf8 } from "node:buffer";
import { basename, dirname, sep } from "node:path";
import { anyOf } from "../../run/pattern.ts";
import type { Places } from "./places.ts";

/** Each name by which a copied folder is known, and where its copy is. */
export type Moves = ReadonlyMap<string, string>;

/** Larger files are data, and not read for paths. */
export const LARGEST_REPOINTED: number = 2 ** 20;

const NAME_CHARACTER = String.raw`[\w.@+~-]`;
/** A path does not start in the middle of another, but may follow a compiler's flag or a shell's default. */
const START_OF_PATH = String.raw`(?:(?<![\w.@+~})\]*-])|(?<=-[BIL]|:-))`;

const GOAL_OR_LOCK = /\.md$|\.lock\.json$/i;
export const ENVIRONMENT_FILE: RegExp = /^\.env(?:rc$|\.|$)|\.env$|^\.flaskenv$/;
const SETTINGS_FILE = /^\.\w+rc$|\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|properties)$/;
/** What installers and build tools write with the folder's own path in it. */
const WIRING_FILE =
  /\.(?:pth|egg-link|d|make|cmake|ninja)$|^(?:pyvenv\.cfg|direct_url\.json|Makefile|CMakeCache\.txt)$/;
const WIRING_FOLDERS = ["bin", ".bin", "Scripts", "site-packages"];

/** Rewrites each mention of a folder, or of a path in it, to its counterpart. `/repo-old` is no mention of `/repo`. */
export function repoint(text: string, moves: Moves): string {
  const mention = new RegExp(`${START_OF_PATH}${anyOf([...moves.keys()])}(?!${NAME_CHARACTER})`, "g");
  return text.replace(mention, (folder) => moves.get(folder) ?? folder);
}

/** Null for what is no text, or mentions no copied folder. */
export function repointBytes(bytes: Buffer, moves: Moves): string | null {
  if (bytes.includes(0) || !isUtf8(bytes)) return null;
  const text = bytes.toString();
  const repointed = repoint(text, moves);
  return repointed === text ? null : repointed;
}

/** Whether the paths in a file are this machine's set-up. In the project's own code they are left as they are. */
export function mayRepoint(path: string, { real }: Places, isIgnored: () => boolean): boolean {
  const name = basename(path);
  if (GOAL_OR_LOCK.test(name)) return false;
  if (ENVIRONMENT_FILE.test(name) || WIRING_FILE.test(name) || path.includes(`${sep}CMakeFiles${sep}`)) return true;
  const isLauncher = WIRING_FOLDERS.includes(basename(dirname(path)));
  if (real.lastIndexOf(sep) > 0) return isLauncher || SETTINGS_FILE.test(name) || isIgnored();
  // A root such as /app or /src is also a route, an import and a word in a thousand packages.
  return (isLauncher || (SETTINGS_FILE.test(name) && dirname(path) === real)) && isIgnored();
}
