import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ifReachable, listFolder } from "./entries.ts";
import { isWithin, type Places } from "./places.ts";
import { loadedByPython } from "./python.ts";
import type { Survey } from "./tree.ts";

const BUILT_BY_CMAKE = /\.(?:[ch](?:c|h|pp|xx|\+\+)?|cu|cuh|mm?|f(?:9[05])?|s|inl|ipp|in|cmake)$|CMakeLists\.txt$/i;
const IMPORTED_BY_NODE = /\.(?:[cm]?[jt]sx?|json|node|wasm)$/;
/** No package imports another's tests, nor the settings of its tools. */
const NEVER_IMPORTED =
  /(?:^|[/\\])(?:tests?|specs?|e2e|__\w{1,20}__)[/\\]|\.(?:test|spec|config|setup)(?:-d)?\.\w{1,4}$/;

/** Of these files, those that a run in the copy has loaded from the real tree, or would. */
export function findLeaks(paths: string[], places: Places, survey: Survey): string[] {
  const loaded = loadedByPython(places);
  const counterpart = (path: string): string => join(places.copy, relative(places.real, path));
  const needsRealBuild = survey.cmakeBuilds.some((build) => !existsSync(join(counterpart(build), "CMakeCache.txt")));
  const mayBeImported = (path: string): boolean => IMPORTED_BY_NODE.test(path) && !NEVER_IMPORTED.test(path);
  const workspaces = paths.some(mayBeImported) ? workspacesBehindPackages(survey.nodeModules, places) : [];

  return paths.filter((path) => {
    const real = join(places.real, path);
    const isImported = (workspace: string): boolean =>
      isWithin(workspace, real) && mayBeImported(relative(workspace, real));
    return loaded.has(real) || (needsRealBuild && BUILT_BY_CMAKE.test(path)) || workspaces.some(isImported);
  });
}

/** An installed package runs from the real node_modules, so a workspace that it depends on is the real one too. */
function workspacesBehindPackages(folders: string[], { real }: Places): string[] {
  const isWorkspace = (path: string): boolean =>
    isWithin(real, path) && !relative(real, path).split(sep).includes("node_modules");
  const packages = folders.flatMap(packagesIn);
  const workspaces = packages.filter(({ path }) => isWorkspace(path));
  if (workspaces.length === 0) return [];

  const installed = new Set(packages.map(({ path }) => path).filter((path) => !isWorkspace(path)));
  const reached = [...installed].flatMap((path) =>
    dependenciesOf(path)
      .filter((name) => workspaces.some((workspace) => workspace.name === name))
      .flatMap((name) => resolvePackage(path, name) ?? []),
  );
  return reached.filter(isWorkspace);
}

function packagesIn(folder: string): { name: string; path: string }[] {
  const namesIn = (path: string): string[] => listFolder(path).map(({ name }) => name);
  return namesIn(folder)
    .filter((name) => !name.startsWith("."))
    .flatMap((name) => (name.startsWith("@") ? namesIn(join(folder, name)).map((inner) => `${name}/${inner}`) : name))
    .map((name) => ({ name, path: ifReachable(() => realpathSync.native(join(folder, name))) ?? join(folder, name) }));
}

function dependenciesOf(folder: string): string[] {
  try {
    const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return Object.keys({ ...dependencies, ...peerDependencies });
  } catch {
    return [];
  }
}

function resolvePackage(from: string, name: string): string | undefined {
  const found = ifReachable(() => realpathSync(join(from, "node_modules", name)));
  return found ?? (from === dirname(from) ? undefined : resolvePackage(dirname(from), name));
}
