import { delimiter } from "node:path";
import { copyHooks } from "./files.ts";
import type { Hook } from "./types.ts";

const LAUNCHERS = ["pytest", "py.test", "python", "python3", "coverage", "uv", "poetry", "pdm", "pipenv", "hatch"];
const VERSIONED = /^(?:python|pypy|pytest-)[\d.]+$/;

/** A sitecustomize.py is silently absent where PYTHONPATH is ignored. A plugin named in PYTEST_PLUGINS would crash. */
export const pythonHook: Hook = {
  install({ scratch, route }) {
    if (scratch.includes(delimiter)) return [];
    const folder = copyHooks("python", scratch);
    const readers = [...LAUNCHERS, ...route.programs.filter((program) => VERSIONED.test(program))];
    return [{ variable: "PYTHONPATH", prefix: folder + delimiter, alone: `${folder}/`, readers }];
  },
};
