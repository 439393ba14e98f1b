import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { splitNul } from "../git.ts";
import { MOVE_IMPORTS } from "../python-imports.ts";
import { readIfThere } from "../read.ts";
import { removeTree } from "../scratch.ts";
import type { Places } from "./places.ts";

/**
 * Python imports a module of this name at start-up, after it has read the path files of editable installs. This one
 * serves interpreters whose packages are not copied, and records what still came from the real tree.
 */
const SITE_CUSTOMIZE = String.raw`${MOVE_IMPORTS}
def _point_into_copy():
    import atexit, os, sys

    if sys.version_info < (3,):
        return
    here = os.path.dirname(os.path.abspath(__file__))
    with open(os.path.join(here, "places"), "rb") as file:
        real, copy, slot = map(os.fsdecode, file.read().split(b"\0"))

    def within(folder, path):
        return (os.path.realpath(path) + os.sep).startswith(folder + os.sep)

    def in_real_tree(path):
        return isinstance(path, str) and os.path.isabs(path) and within(real, path) and not within(slot, path)

    def is_disposable(prefix):
        """A virtual environment that was copied, or that a command has made since."""
        settings = os.path.join(prefix, "pyvenv.cfg")
        is_new = os.path.exists(settings) and os.path.getmtime(settings) >= os.path.getmtime(os.path.join(here, "places"))
        return is_new or within(os.path.dirname(slot), prefix)

    def move(value):
        if not in_real_tree(value) or (in_real_tree(sys.base_prefix) and within(sys.base_prefix, value)):
            return value
        return copy + os.path.realpath(value)[len(real):]

    _move_imports(move)

    # The packages of an interpreter that was not copied are the owner's, so pip only pretends to change them.
    words = getattr(sys, "orig_argv", None) or getattr(sys, "argv", [])
    runs_pip = any(os.path.basename(word).rstrip("0123456789.") == "pip" for word in words[:4])
    goes_elsewhere = any(word.split("=")[0] in ("-t", "--target", "--prefix", "--root", "--python") for word in words)
    if runs_pip and not goes_elsewhere and not is_disposable(sys.prefix):
        if "install" in words:
            sys.argv.append("--dry-run")
        elif "uninstall" in words:
            sys.stderr.write("goalcheck: pip leaves the packages of %s alone in a copy\n" % sys.prefix)
            os._exit(0)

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
    _move_imports(move)


_point_into_copy()
`;

/** The folder to put first on PYTHONPATH. */
export function siteCustomizeFolder({ slot }: Places): string {
  return join(slot, "python");
}

export function installSiteCustomize(places: Places): void {
  const folder = siteCustomizeFolder(places);
  removeTree(folder);
  mkdirSync(folder);
  writeFileSync(join(folder, "places"), [places.real, places.copy, places.slot].join("\0"));
  writeFileSync(join(folder, "sitecustomize.py"), SITE_CUSTOMIZE);
}

/** The files of the real tree that Python has imported in spite of it. */
export function loadedByPython(places: Places): Set<string> {
  return new Set(splitNul(readIfThere(join(siteCustomizeFolder(places), "loaded"))?.toString() ?? ""));
}
