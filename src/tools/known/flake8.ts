import { additions } from "../enabling.ts";
import { linter } from "./linter.ts";
import { inPyproject, pythonLoads } from "./python.ts";

export const flake8 = linter("flake8", {
  loads: ["**/.flake8", ...pythonLoads("flake8")],
  enabling: { places: { "{.flake8,setup.cfg,tox.ini}": [["flake8"]] }, settings: { builtins: additions() } },
  mixed: [inPyproject("flake8"), { file: "setup.cfg", keys: [["flake8"]] }, { file: "tox.ini", keys: [["flake8"]] }],
});
