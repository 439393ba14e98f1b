import { join } from "node:path";
import { calls } from "../calls.ts";
import { newer, whenNew } from "../enabling.ts";
import { PYTHON_ESCAPES } from "../escapes.ts";
import { complaint, linesAfter } from "../problems/shapes.ts";
import { on, problems, type Rule } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { asModule, moduleCandidates, PYTHON_FILES, pythonLoads, settingsMention } from "./python.ts";

const CLEAN = /^Success: no issues found in (\d+) source files?$/;
const FOUND =
  /^Found (\d+) errors? in \d+ files? \((?:checked (\d+) source files?|errors prevented further checking)\)$/;
const PROBLEM = /^(\S{1,300}\.pyi?:[\d:]+ error: .*)/;
const ERROR = /^(\S[^:]{0,300}\.pyi?):[\d:]* (error:.*)/;
/** `--pretty` wraps a message, and then shows the source, indented. */
const WRAPPED = /^(?!\s|$|[^:]{1,300}\.pyi?:|Found \d)/;
const DIRECTIVE =
  /^#\s*(type:\s*ignore(?:\[[^\]]*\]|(?![\w-]))|mypy:\s*(?:ignore[-_]errors|(?:disable|allow|no)[-_]).*)/;

function rules(tally: Tally): Rule[] {
  function summary(errors: string, files: string): void {
    if (files) tally.filesChecked = (tally.filesChecked ?? 0) + Number(files);
    tally.add(problems(Number(errors)));
  }
  return [
    on(CLEAN, (files) => summary("0", files)),
    on(FOUND, summary),
    on(PROBLEM, (line) => tally.nameFailure(line)),
  ];
}

export const mypy: Runner = {
  name: "mypy",
  kind: "lint",
  isCalledBy: calls(["mypy"], { unless: ["-V"] }),
  testFiles: [],
  // A stub hides the module beside it.
  loads: ["**/{mypy,.mypy}.ini", "**/*.pyi", ...pythonLoads("mypy")],
  mixed: [
    { file: "pyproject.toml", keys: [["tool", "mypy"]] },
    { file: "setup.cfg", keys: [["mypy*"]] },
  ],
  caches: [".mypy_cache/", ".dmypy.json"],
  suppression: {
    files: PYTHON_FILES,
    marker: DIRECTIVE,
    statement: /^(@(?:\w+\.)?no_type_check)$/,
    escapes: PYTHON_ESCAPES,
  },
  references: { keys: ["plugins"], candidates: moduleCandidates },
  detect: (folder) =>
    folder.has("mypy.ini") || settingsMention(folder, "[tool.mypy") ? [asModule(folder, "mypy .")] : [],
  complaint(lines, at) {
    const [, file, text] = ERROR.exec(lines[at] ?? "") ?? [];
    if (file === undefined) return [];
    return complaint(file, [text, ...linesAfter(lines, at, (line) => WRAPPED.test(line))].join(" "));
  },
  enabling: {
    places: { "{mypy.ini,.mypy.ini,setup.cfg}": [["mypy"]], "pyproject.toml": [["tool", "mypy"]] },
    settings: { python_version: newer, mypy_path: whenNew },
  },
  reader: { cues: ["Success: ", "Found "], rules },
  environment: (_base, scratch) => ({ MYPY_CACHE_DIR: join(scratch, "mypy") }),
};
