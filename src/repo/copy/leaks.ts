import { existsSync } from "node:fs";
import { join } from "node:path";
import { walkChanges } from "./changes.ts";
import { counterpart, isWithin } from "./places.ts";
import type { Plan } from "./plan.ts";
import { loadedByPython } from "./python.ts";
import { marksOf } from "./update.ts";

const BUILT_BY_CMAKE = /\.(?:[ch](?:c|h|pp|xx|\+\+)?|cu|cuh|mm?|f(?:9[05])?|s|inl|ipp|in|cmake)$|CMakeLists\.txt$/i;
/** Running the tests alone writes only here. */
const WRITTEN_BY_CTEST = /[/\\]Testing(?:[/\\]|$)/;

/** Of these files, those that the runs since the last update took from the real tree, or from what was built there. */
export function findLeaks(paths: string[], { places, record }: Plan): string[] {
  const loaded = loadedByPython(places);
  const wasBuilt = (build: string): boolean =>
    walkChanges(marksOf(places).copy, [build]).some((path) => path !== build && !WRITTEN_BY_CTEST.test(path));
  const builds = record.cmakeBuilds.filter(
    (build) => isWithin(places.real, build) && existsSync(join(build, "CMakeCache.txt")),
  );
  const isUnbuilt = builds.length > 0 && !builds.some((build) => wasBuilt(counterpart(build, places)));
  return paths.filter((path) => loaded.has(join(places.real, path)) || (isUnbuilt && BUILT_BY_CMAKE.test(path)));
}
