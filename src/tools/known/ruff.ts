import { calls, callsWith } from "../calls.ts";
import { additions, newer } from "../enabling.ts";
import { linesAfter, type Shape } from "../problems/shapes.ts";
import { on, problems, type Rule } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { decode } from "../xml.ts";
import { BIOME_CHECKED } from "./biome.ts";
import { ONLY_REPORTS } from "./formatters.ts";
import { linter } from "./linter.ts";
import { asProgram, PYTHON_FILES, pythonLoads, settingsMention, UNFORMATTED_PYTHON, wouldReformat } from "./python.ts";
import { TSC_ERROR } from "./tsc.ts";

const CLEAN = /^All checks passed!$/;
const FOUND = /^Found (\d+) errors?(?: \(\d+ fixed, (\d+) remaining\))?\.$/;
const PROBLEM = /^((?:\S{1,300}:\d+:\d+: )?[A-Z]{1,5}\d{3,4} \S.*)/;
const NO_FILES = /^warning: No Python files found/;
const DIRECTIVE =
  /^#\s*((?:(?:ruff|flake8)\s*:\s*)?noqa(?:\s*:\s*[A-Z]+\d+(?:[,\s]+[A-Z]+\d+)*|(?![\w'-]))|ruff\s*:\s*(?:disable|ignore|file-ignore)\[[^\]]*\])/i;

const SUITE = /^ *<testsuite name="([^"]*)".* package="org\.ruff">$/;
const CASE = /<testcase name="org\.ruff\.?([^"]*)"[\s\S]*?<failure message="([^"]*)"/g;

/** `--output-format junit` has a suite for each file. */
const inSuite: Shape = (lines, at) => {
  const file = SUITE.exec(lines[at] ?? "")?.[1];
  if (file === undefined) return [];
  const suite = linesAfter(lines, at, (line) => !line.includes("</testsuite>")).join("\n");
  return [...suite.matchAll(CASE)].map(([, rule = "", text = ""]) => ({
    file: decode(file),
    rule,
    message: decode(text),
  }));
};

function rules(tally: Tally): Rule[] {
  /** Biome and tsc end with the same words. */
  let isOthers = false;
  const leaveToOthers = (): void => {
    isOthers = true;
  };
  return [
    on(BIOME_CHECKED, leaveToOthers),
    on(TSC_ERROR, leaveToOthers),
    on(PROBLEM, (line) => {
      isOthers = false;
      tally.nameFailure(line);
    }),
    on(CLEAN, () => tally.add(problems(0))),
    on(FOUND, (found, remaining) => isOthers || tally.add(problems(Number(remaining || found)))),
    on(NO_FILES, () => {
      tally.filesChecked = 0;
    }),
  ];
}

export const ruff: Runner = {
  name: "ruff",
  kind: "lint",
  isCalledBy: calls(["ruff"], {
    unless: ["-V", "version", "rule", "config", "linter", "clean", "server", "help", "--show-files", "--show-settings"],
  }),
  testFiles: [],
  loads: ["**/{ruff,.ruff}.toml", "**/.ignore", ...pythonLoads("ruff")],
  mixed: [
    {
      file: "pyproject.toml",
      keys: [
        ["tool", "ruff"],
        ["project", "requires-python"],
      ],
    },
  ],
  caches: [".ruff_cache/"],
  suppression: { files: PYTHON_FILES, marker: DIRECTIVE },
  heedsGitignore: true,
  rewrites: callsWith(["ruff"], ["--fix", "--fix-only"]),
  references: { keys: ["extend"] },
  detect: (folder) =>
    folder.has("ruff.toml", ".ruff.toml") || settingsMention(folder, "[tool.ruff")
      ? [asProgram(folder, "ruff", "check .")]
      : [],
  complaint: inSuite,
  enabling: {
    places: { "{ruff,.ruff}.toml": [[]], "pyproject.toml": [["tool", "ruff"]] },
    settings: { builtins: additions(), "target-version": newer },
  },
  reader: { cues: ["All checks passed!", "Found "], rules },
  environment: () => ({ RUFF_NO_CACHE: "true", RUFF_OUTPUT_FORMAT: undefined, RUFF_OUTPUT_FILE: undefined }),
};

export const ruffFormat = linter("ruff format", {
  isCalledBy: calls(["ruff"], { subcommands: ["format"] }),
  rewrites: calls(["ruff"], { subcommands: ["format"], unless: ONLY_REPORTS }),
  complaint: wouldReformat,
  suppression: UNFORMATTED_PYTHON,
});
