import { join, relative, resolve } from "node:path";
import type { Environment } from "../../run/types.ts";
import { homeFolder } from "../home.ts";
import { listFolder, readIfThere } from "../read.ts";
import { realPathOf } from "./entries.ts";
import { counterpart, isWithin, withFoldersAbove } from "./places.ts";
import type { Plan } from "./plan.ts";
import { ENVIRONMENT_FILE, type Moves } from "./repoint.ts";

const HOME_SPELLINGS = ["~", "$HOME", `\${HOME}`];
const ABSOLUTE_PATH = /(?<![\w.])\/[^\s"':;,?]{1,250}/g;

/** The copied trees, by their own paths and by the other names that variables and .env files know them by. */
export function movesFor({ record: { trees }, places }: Plan, env: Environment): Moves {
  const isCopied = (path: string): boolean => trees.some((tree) => isWithin(tree, path));
  const moves = new Map(trees.map((tree) => [tree, counterpart(tree, places)]));

  const files = listFolder(places.real).filter((name) => ENVIRONMENT_FILE.test(name));
  const texts = [...Object.values(env), ...files.map((name) => readIfThere(join(places.real, name))?.toString())];
  const mentioned = [env.PWD ?? "/", ...texts.flatMap((text) => text?.match(ABSOLUTE_PATH) ?? [])];
  // A link outside may lead into a tree, as /tmp does on macOS.
  for (const path of withFoldersAbove(mentioned.map((path) => resolve(path)))) {
    const destination = isCopied(path) ? undefined : realPathOf(path);
    if (destination && isCopied(destination)) moves.set(path, counterpart(destination, places));
  }

  const home = homeFolder();
  for (const [path, target] of [...moves].filter(([path]) => path !== home && isWithin(home, path))) {
    for (const spelling of HOME_SPELLINGS) moves.set(`${spelling}/${relative(home, path)}`, target);
  }
  return moves;
}
