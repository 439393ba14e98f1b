import { join } from "node:path";
import type { Check } from "../../lock/lock.ts";
import { LOCK_SUFFIX } from "../../lock/suffix.ts";
import { isProse } from "../../protect/file-types.ts";
import { sha256 } from "../../repo/digest.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { isTemporary } from "../../repo/paths.ts";
import { environmentDigest } from "../../run/environment/digest.ts";
import { installedPlaces } from "../../run/environment/installed.ts";
import { environmentsIn } from "../../run/environment/virtual.ts";
import type { Route } from "../../shell/types.ts";
import { onlyChecks } from "../../tools/dependence.ts";
import { cleanEnvironment, runnersOn } from "../../tools/index.ts";
import { isBuild } from "../../tools/tasks/stages.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import { startingEnvironment } from "./environment.ts";
import type { Reach } from "./inputs.ts";

/** What a goal's runs of tests and linters can depend on. */
export interface Circumstances {
  /** Of the terms and the environment. */
  digest: string;
  reach: Reach;
  /** The checks, by key, that depend on nothing else. */
  repeatable: Set<string>;
}

const NO_ROUTE: Route = { calls: [], steps: [], scripts: [], programs: [] };

export async function circumstancesOf(session: Session, survey: Survey, checks: Check[]): Promise<Circumstances> {
  const { root } = session.repository;
  const { terms } = survey.contract;
  const env = startingEnvironment(session, terms.folder);
  const files = diskFiles(root);
  const starts = checks.map(({ key, command, folder }) => {
    const cwd = join(root, folder);
    return {
      key,
      command,
      cwd,
      env,
      route: traceRoute(command, folder, files),
      environments: environmentsIn([cwd, root]),
    };
  });
  const places = await Promise.all(starts.map(installedPlaces));

  // A server, or a set-up that does more than build, brings in what no file shows.
  const isSealed = !terms.serve?.length && terms.setup.every(isBuild);
  const repeatable = starts.filter(
    ({ route, environments }, index) => isSealed && places[index] && onlyChecks(route, environments.length > 0),
  );
  const { isOwnFile, isBookkeeping } = survey.rules;
  const isNote = (path: string): boolean =>
    path === survey.lock.goal || isBookkeeping(path) || (isProse(path) && isOwnFile(path));
  const isLock = (path: string): boolean => path.endsWith(LOCK_SUFFIX) && isOwnFile(path);
  // A formatter reads a goal's Markdown as it does any other.
  const hasLinter = starts.some(({ route }) => runnersOn(route).some(({ kind }) => kind === "lint"));
  // The scope bears on no run, and is lifted once the goal is done.
  const { only: _only, frozen: _frozen, ...bearing } = terms;
  const cleaned = cleanEnvironment(env, { route: NO_ROUTE, scratch: "" });
  return {
    digest: sha256(JSON.stringify([root, bearing, environmentDigest(cleaned)])),
    reach: {
      root,
      outside: [...new Set(places.flatMap((list) => list ?? []))],
      isAside: (path) => isNote(path) || isLock(path) || isTemporary(path),
      isRead: (path) => hasLinter && isNote(path),
    },
    repeatable: new Set(repeatable.map(({ key }) => key)),
  };
}
