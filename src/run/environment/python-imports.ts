import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { homeFolder } from "../../repo/home.ts";
import { MOVE_IMPORTS } from "../../repo/python-imports.ts";
import { listFolder, readIfThere } from "../../repo/read.ts";
import { findProgram } from "../programs.ts";
import type { Environment } from "../types.ts";

const PATH_FILE = /\.(?:pth|egg-link)$/;
/** The finders that setuptools and hatch write for an editable install. */
const FINDER = /^(?:__editable__|_editable_impl_).*\.py$/;
const QUOTED_PATH = /(?<=["'])\/[^"'\n]+(?=["'])/g;

/** Python imports a module of this name at start-up, after it has read the path files of editable installs. */
const SITE_CUSTOMIZE = `${MOVE_IMPORTS}
def _import_from_this_tree():
    import json, os, sys

    here = os.path.dirname(os.path.abspath(__file__))
    with open(os.path.join(here, "moves.json")) as file:
        # A work tree may lie inside another, so the longest root decides.
        moves = sorted(json.load(file).items(), key=lambda move: -len(move[0]))
    installed = [sys.prefix, getattr(sys, "base_prefix", sys.prefix)]

    def within(folder, path):
        return (path + os.sep).startswith(os.path.realpath(folder) + os.sep)

    def move(value):
        path = os.path.realpath(value) if isinstance(value, str) and os.path.isabs(value) else ""
        for source, target in moves:
            if within(source, path):
                is_package = "site-packages" in path or any(within(source, one) and within(one, path) for one in installed)
                return value if is_package else target + path[len(source):]
        return value

    _move_imports(move)

    # Hands over to the module that this one hides, if there is one.
    this = sys.modules.pop(__name__)
    sys.path[:] = [entry for entry in sys.path if entry != here]
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


_import_from_this_tree()
`;

/** Where the editable installs of the interpreters within reach lead. */
export function editablePaths(env: Environment, root: string, environments: string[]): string[] {
  const onPath = ["python3", "python"].flatMap((name) => findProgram(name, env.PATH, root) ?? []);
  const prefixes = onPath.map((python) => dirname(dirname(python)));
  // A version manager's shim stands for any of its versions.
  const managed = prefixes.flatMap((prefix) => subfolders(join(prefix, "versions")));
  const all = new Set([...environments, ...prefixes, ...managed, "/usr/local", join(homeFolder(), ".local")]);
  return [...all].flatMap(packageFolders).flatMap((folder) =>
    listFolder(folder).flatMap((name) => {
      if (!PATH_FILE.test(name) && !FINDER.test(name)) return [];
      const text = readIfThere(join(folder, name))?.toString() ?? "";
      const lines = text.split(/\r?\n/).filter((line) => isAbsolute(line) || line.startsWith(".."));
      return [...lines.map((line) => resolve(folder, line)), ...(text.match(QUOTED_PATH) ?? [])];
    }),
  );
}

function subfolders(folder: string, prefix = ""): string[] {
  return listFolder(folder).flatMap((name) => (name.startsWith(prefix) ? join(folder, name) : []));
}

function packageFolders(prefix: string): string[] {
  const libraries = [...subfolders(join(prefix, "lib"), "python3"), join(prefix, "Lib")];
  return libraries.flatMap((library) => [join(library, "site-packages"), join(library, "dist-packages")]);
}

/** Makes Python import from the target of each move what it would import from its source. */
export function withMovedImports(env: Environment, moves: Record<string, string>, folder: string): Environment {
  mkdirSync(folder, { recursive: true });
  const ascii = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(join(folder, "moves.json"), JSON.stringify(moves).replace(/[\u0080-\uffff]/g, ascii));
  writeFileSync(join(folder, "sitecustomize.py"), SITE_CUSTOMIZE);
  return { ...env, PYTHONPATH: [folder, env.PYTHONPATH].filter(Boolean).join(delimiter) };
}
