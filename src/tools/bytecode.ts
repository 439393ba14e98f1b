import { mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { homeFolder } from "../repo/home.ts";
import type { Environment } from "../run/types.ts";

const PYTHON_LIBRARY = /^python3(?:\.\d+t?)?$/;

/** Bytecode in the tree is trusted on size and mtime alone, so Python is sent to a folder that starts empty. */
export function bytecodeFolder(scratch: string): string {
  return join(scratch, "pycache");
}

/** Nothing here is needed for a right answer: what fails is compiled again. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function librariesOf(prefix: string): string[] {
  const library = join(prefix, "lib");
  const names = attempt(() => readdirSync(library)) ?? [];
  return names.filter((name) => PYTHON_LIBRARY.test(name)).map((name) => join(library, name));
}

/** The standard libraries and site-packages of the Pythons that a command is likely to start. */
function installedLibraries(env: Environment, root: string, home: string): string[] {
  const folders = [...(env.PATH ?? "").split(delimiter), join(root, ".venv/bin"), join(root, "venv/bin")];
  const libraries = [...new Set(folders)].flatMap((folder) => {
    if (basename(folder) === "shims") return ["versions", "installs"].map((name) => join(dirname(folder), name));
    const python = attempt(() => realpathSync.native(join(folder, "python3")));
    return python ? [folder, dirname(python)].flatMap((bin) => librariesOf(dirname(bin))) : [];
  });
  return [...new Set([...libraries, ...librariesOf(join(home, ".local"))])];
}

/**
 * Spares each verify the seconds that Python takes to compile its installed libraries, by linking their part of the
 * empty bytecode folder to a lasting cache. The project's own files are still compiled afresh.
 */
export function reuseInstalledBytecode(env: Environment, { root, scratch }: { root: string; scratch: string }): void {
  const home = env.HOME ?? homeFolder();
  const cache = join(env.XDG_CACHE_HOME || join(home, ".cache"), "goalcheck/pycache");
  for (const library of installedLibraries(env, root, home)) {
    const [link, target] = [join(bytecodeFolder(scratch), library), join(cache, library)];
    if (`${root}/`.startsWith(`${library}/`)) continue;
    attempt(() => {
      mkdirSync(target, { recursive: true, mode: 0o700 });
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(target, link);
    });
  }
}
