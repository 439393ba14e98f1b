import { isUtf8 } from "node:buffer";
import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import { anyOf } from "../../run/pattern.ts";
import { homeFolder } from "../home.ts";
import { realPathOf } from "./entries.ts";
import { counterpart, isWithin, type Places } from "./places.ts";

/** Each name by which a copied folder is known, and where its copy is. */
export type Moves = ReadonlyMap<string, string>;

/** Larger files are data, and not read for paths. */
export const LARGEST_REPOINTED: number = 2 ** 20;

const NAME_CHARACTER = String.raw`[\w.@+~-]`;
/** A path does not start in the middle of another, but may follow a compiler's flag or a shell's default. */
const START_OF_PATH = String.raw`(?:(?<![\w.@+~})\]*-])|(?<=-[BIL]|:-))`;
const HOME_SPELLINGS = ["~", "$HOME", `\${HOME}`];

const GOAL_OR_LOCK = /\.md$|\.lock\.json$/i;
const ENVIRONMENT_FILE = /^\.env(?:rc$|\.|$)|\.env$|^\.flaskenv$/;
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

/** `aliases` are paths that may lead into one of the trees through a link, as the shell's working folder may. */
export function movesOf(trees: string[], aliases: (string | undefined)[], places: Places): Moves {
  const moves = new Map(trees.map((tree) => [tree, counterpart(tree, places)]));
  for (const alias of aliases) {
    for (let path = alias ?? ""; isAbsolute(path) && path !== dirname(path); path = dirname(path)) {
      const target = moves.get(realPathOf(path) ?? "");
      if (target) moves.set(path, target);
    }
  }
  const home = homeFolder();
  for (const [path, target] of [...moves].filter(([path]) => path !== home && isWithin(home, path))) {
    for (const spelling of HOME_SPELLINGS) moves.set(`${spelling}/${relative(home, path)}`, target);
  }
  return moves;
}
