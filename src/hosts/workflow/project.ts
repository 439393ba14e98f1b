import { posix } from "node:path";
import { STACKS } from "./stacks.ts";

/** What a workflow has to know of the project. */
export interface Project {
  defaultBranch: string;
  /** The folder of each language's manifest, by the name of its stack. */
  folders: Record<string, string>;
}

/** A name of these characters needs no quoting in a shell or in YAML. */
const PLAIN_NAME = /^[\w.][\w./+-]*$/;
/** Manifests there belong to samples and to other people's code. */
const NOT_THE_PROJECT = /(?:^|\/)(?:\.[^/]+|examples?|samples?|fixtures?|testdata|vendor|third_party|node_modules)\//;
const DEEPEST_MANIFEST = 3;

export function describeProject(paths: string[], defaultBranch: string | null): Project {
  const depthOf = (path: string): number => path.split("/").length;
  const nearestFirst = paths
    .filter((path) => depthOf(path) <= DEEPEST_MANIFEST && PLAIN_NAME.test(path) && !NOT_THE_PROJECT.test(path))
    .sort((a, b) => depthOf(a) - depthOf(b) || (a < b ? -1 : 1));
  const folders = STACKS.flatMap(({ name, manifest, source }) => {
    const found = nearestFirst.find((path) => manifest.test(posix.basename(path)));
    if (found) return [[name, posix.dirname(found)]];
    return nearestFirst.some((path) => source?.test(path)) ? [[name, "."]] : [];
  });
  return {
    defaultBranch: defaultBranch && PLAIN_NAME.test(defaultBranch) ? defaultBranch : "main",
    folders: Object.fromEntries(folders),
  };
}
