import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { splitNul } from "../git.ts";
import { ifReachable } from "./entries.ts";
import type { Places } from "./places.ts";

/**
 * Python imports a module of this name at start-up, after it has read the path files of editable installs. This one
 * serves interpreters whose packages could not be mirrored, and records what still came from the real tree.
 */
const SITE_CUSTOMIZE = String.raw`
def _point_into_copy():
    import atexit, os, sys

    if sys.version_info < (3,):
        return
    here = os.path.dirname(os.path.abspath(__file__))
    with open(os.path.join(here, "places"), "rb") as file:
        real, copy, scratch = map(os.fsdecode, file.read().split(b"\0"))

    def within(folder, path):
        return (os.path.realpath(path) + os.sep).startswith(folder + os.sep)

    def in_real_tree(path):
        return isinstance(path, str) and os.path.isabs(path) and within(real, path) and not within(scratch, path)

    def move(value):
        if isinstance(value, list):
            return [move(item) for item in value]
        if not in_real_tree(value) or (in_real_tree(sys.base_prefix) and within(sys.base_prefix, value)):
            return value
        return copy + os.path.realpath(value)[len(real):]

    def repoint():
        sys.path[:] = move(sys.path)
        tables = [getattr(finder, "_redirections", None) for finder in sys.meta_path]
        for name, module in list(sys.modules.items()):
            if name.startswith("__editable__"):
                tables += [getattr(module, "MAPPING", None), getattr(module, "NAMESPACES", None)]
        for table in tables:
            if isinstance(table, dict):
                table.update({name: move(value) for name, value in table.items()})

    repoint()

    # An editable install from the copy would leave the owner's interpreter pointing at a folder that is soon gone.
    words = getattr(sys, "orig_argv", None) or getattr(sys, "argv", [])
    runs_pip = any(os.path.basename(word).rstrip("0123456789.") == "pip" for word in words)
    is_editable = any(word.startswith(("-e", "--editable")) for word in words)
    if runs_pip and "install" in words and is_editable and not within(scratch, sys.prefix):
        sys.argv.append("--dry-run")

    @atexit.register
    def record_leaks():
        try:
            modules = [module for module in list(sys.modules.values()) if type(module) is type(sys)]
            paths = [vars(module).get("__file__") for module in modules]
            files = [os.path.realpath(path) for path in paths if in_real_tree(path)]
            with open(os.path.join(here, "loaded"), "ab") as file:
                file.write(b"".join(os.fsencode(path) + b"\0" for path in files))
        except OSError:
            pass

    # Hands over to the module that this one hides, if there is one.
    this, position = sys.modules.pop(__name__), sys.path.index(here)
    sys.path.remove(here)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this
    finally:
        sys.path.insert(position, here)
    # In a copy of a copy, that module has only now led the paths into the tree that this one was made from.
    repoint()


_point_into_copy()
`;

/** Returns the folder to put first on PYTHONPATH. */
export function installSiteCustomize({ real, copy, scratch }: Places): string {
  const folder = join(scratch, "python");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "places"), [real, copy, scratch].join("\0"));
  writeFileSync(join(folder, "sitecustomize.py"), SITE_CUSTOMIZE);
  return folder;
}

/** The files of the real tree that Python has imported in spite of it. */
export function loadedByPython({ scratch }: Places): Set<string> {
  return new Set(splitNul(ifReachable(() => readFileSync(join(scratch, "python", "loaded"), "utf8")) ?? ""));
}
