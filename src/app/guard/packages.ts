import { basename, join } from "node:path";
import type { Check } from "../../lock/lock.ts";
import { sha256 } from "../../repo/digest.ts";
import { listFolder } from "../../repo/read.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { environmentDigest } from "../../run/environment/digest.ts";
import { installedPlaces } from "../../run/environment/installed.ts";
import { environmentsIn } from "../../run/environment/virtual.ts";
import type { Route } from "../../shell/types.ts";
import { INERT_NAMES, PACKAGE_FOLDERS } from "../../tools/dependence.ts";
import { startingEnvironment } from "../runs/environment.ts";
import type { Session } from "../session.ts";

/** Changes with the environment and with the packages that a check finds, and not with the work or a tool's cache. */
export async function packagesDigest(session: Session, { command, folder }: Check, route: Route): Promise<string> {
  const { root } = session.repository;
  const [cwd, env] = [join(root, folder), startingEnvironment(session, folder)];
  const places = await installedPlaces({ command, route, cwd, env, environments: environmentsIn([cwd, root]) });
  const folders = [...new Set(places)].filter((place) => PACKAGE_FOLDERS.includes(basename(place)));
  return sha256(JSON.stringify([environmentDigest(env), places, folders.map(packagesIn)]));
}

/** A Python package has its version in a folder's name, and a Node package is written anew with its manifest. */
function packagesIn(folder: string): unknown[] {
  const names = listFolder(folder).filter((name) => !name.startsWith(".") && !INERT_NAMES.has(name));
  return names.map((name) =>
    name.startsWith("@")
      ? packagesIn(join(folder, name))
      : [name, lstatIfThere(join(folder, name, "package.json"))?.mtimeMs],
  );
}
