import { posix } from "node:path";
import type { Files } from "../../../repo/files.ts";
import { escapeGlob } from "../../../repo/patterns.ts";
import { allOptions, hasFlag, splitAtDashes, valuesOf } from "../../../shell/options.ts";
import { loneCallOf } from "../../../shell/parse.ts";
import { findFile, foldersUp, ROOT, resolvePath } from "../../../shell/paths.ts";
import { shellCommand } from "../../../text.ts";
import { MOST_TASKS, settingsStep, taskText } from "../files/steps.ts";
import { CALL, type Hop, type TaskTool } from "../types.ts";
import { namesInList, readSettings, type Settings } from "./settings.ts";

/** In the order in which tox looks for them. */
const NAMES = ["tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"];
const VALUED = "-e -c --conf -f -m -x --override --workdir --root --installpkg --result-json";
const RUNS = /^(?:r|run|p|run-parallel|legacy|le|auto|all|\d+)$/;
const PYTHON_FACTOR = /^(?:py|pypy)?[\d.]*(?:-|$)/;
/** tox hands on only the variables that it is told to, and these bring the tests' names and lead imports into a copy. */
const PASSED = ["testenv", "env_run_base", "tool.tox.env_run_base"].map(
  (place) => `${place}.pass_env+=GOALCHECK_*,PYTHONPATH,PYTHONPYCACHEPREFIX`,
);

export const tox: TaskTool = {
  programs: /^tox$/,
  tasks: (args) => valuesOf(allOptions(args, VALUED), "-e").flatMap(namesInList),
  detect(folder) {
    const settings = NAMES.map((name) => (folder.has(name) ? readSettings(name, folder.text(name)) : null)).find(
      Boolean,
    );
    const names = [...(settings?.described ?? []), ...(settings?.commandsOf("py").length ? ["py"] : [])];
    const first = (...usual: string[]): string | undefined =>
      usual.find((name) => names.includes(name))?.replace(/^/, "tox -e ");
    return { tests: first("test", "tests", "py"), lint: first("lint") };
  },
  environment: () => ({ TOX_OVERRIDE: PASSED.join(";"), TOXENV: undefined, TOX_SKIP_ENV: undefined }),
  follow({ args, folder }, files): Hop[] {
    const [own, passed] = splitAtDashes(args);
    const options = allOptions(own, VALUED);
    const found = findSettings(folder, valuesOf(options, "-c --conf"), files);
    const isIdle = hasFlag(options, "-l -a -n --notest --version --help") || !RUNS.test(options.operands[0] ?? "run");
    if (!found || isIdle) return [CALL];

    const { path, settings } = found;
    const home = posix.dirname(path);
    const known = [...settings.defaults, ...settings.described];
    const asked = hasFlag(options, "-f -m") ? known : valuesOf(options, "-e").flatMap(namesInList);
    const environments = ([asked, settings.defaults, settings.described].find(({ length }) => length > 0) ?? ["py"])
      .flatMap((name) => (name === "ALL" ? known : name))
      .filter((name) => known.includes(name) || PYTHON_FACTOR.test(name));
    const loads = ["toxfile.py", ...(path.endsWith(".ini") ? [] : ["tox.ini"])].map((name) =>
      escapeGlob(posix.join(home, name)),
    );
    const earlier = path.endsWith(".toml")
      ? [
          ["setup.cfg", "tox:tox"],
          ["pyproject.toml", "tool", "tox"],
        ]
      : [];

    return [
      CALL,
      ...environments.slice(0, MOST_TASKS).flatMap((name): Hop[] => {
        const fill = (text: string): string => substitute(text, home, passed);
        const place = resolvePath(home, fill(settings.folderOf(name) ?? ".")) ?? home;
        const calls = settings.commandsOf(name).map((line) => loneCallOf(fill(line).replace(/^[-!]\s*/, "")));
        return [
          settingsStep(path, name, settings.keys, loads),
          ...earlier.flatMap(([file = "", ...keys]) =>
            path.endsWith(file) ? [] : settingsStep(posix.join(home, file), name, [keys]),
          ),
          ...calls.map((words): Hop => ({ kind: "program", words, folder: place, lookup: "launcher" })),
        ];
      }),
    ];
  },
};

function findSettings(folder: string, named: string[], files: Files): { path: string; settings: Settings } | null {
  const places = named.length > 0 ? named.flatMap((one) => resolvePath(folder, one) ?? []) : foldersUp(folder);
  for (const candidate of places.flatMap((place) => [place, ...NAMES.map((name) => posix.join(place, name))])) {
    const path = findFile(files, ".", [candidate]);
    const settings = path && readSettings(path, taskText(files, path));
    if (path && settings) return { path, settings };
  }
  return null;
}

/** Fills in `{posargs:tests}`, `{toxinidir}` and their like, the inner ones first. */
function substitute(text: string, home: string, passed: string[]): string {
  const once = (from: string): string =>
    from.replace(/\{(\w+|\/)(?::([^{}]*))?\}/g, (_, name: string, rest = "") => {
      if (name === "posargs") return passed.length > 0 ? shellCommand(passed) : rest;
      if (name === "env") return rest.split(":").slice(1).join(":");
      const values = {
        toxinidir: posix.join(ROOT, home),
        toxroot: posix.join(ROOT, home),
        envpython: "python",
        "/": "/",
      };
      return new Map(Object.entries(values)).get(name.replaceAll("_", "")) ?? `/${name}`;
    });
  return once(once(text));
}
