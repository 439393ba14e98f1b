import { calls } from "../calls.ts";
import { on, problems, type Rule } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { PACKAGE_MANAGER_FILES, SCRIPT_FILES } from "./languages.ts";

const PROBLEM = /^ {2,8}(\d+:\d+) +error +(.*)/;
const SUMMARY = /^[✖×] \d+ problems? \((\d+) errors?, (\d+) warnings?\)$/;
const CRASH = /^Oops! Something went wrong! :\($/;
/** A disable comment, or one that sets a rule to off. The reason after "--" is left out. */
const DIRECTIVE =
  /^\/[/*]\s*((?:eslint|oxlint)-disable(?:-next-line|-line)?(?=\s|\*\/|$)(?:\s+[@\w][\w@/-]*(?:\s*,\s*[@\w][\w@/-]*)*)?(?=\s*(?:--|\*\/|,|$))|(?<=\*\s*)eslint\s[^*]*:\s*\[?\s*(?:0|["']?off["']?))/;

function rules(tally: Tally): Rule[] {
  return [
    on(PROBLEM, (place, message) => tally.nameFailure(`${place} ${message.replace(/ {2,}/g, " ")}`)),
    on(SUMMARY, (errors, warnings) => tally.add(problems(Number(errors), Number(warnings)))),
    on(CRASH, () => tally.add(null)),
  ];
}

const callsEslint = calls(["eslint", "eslint.js", "eslint_d"], {
  unless: ["-v", "--init", "--print-config", "--env-info"],
});

export const eslint: Runner = {
  name: "eslint",
  kind: "lint",
  isCalledBy: (call) => callsEslint(call) || calls(["next"], { subcommands: ["lint"] })(call),
  testFiles: [],
  loads: [
    "**/eslint.config.*",
    "**/.eslintrc",
    "**/.eslintrc.*",
    "**/.eslintignore",
    "**/eslint-suppressions.json",
    ...PACKAGE_MANAGER_FILES,
  ],
  mixed: [{ file: "package.json", keys: [["eslintConfig"], ["eslintIgnore"]] }],
  caches: [".eslintcache"],
  suppression: { files: SCRIPT_FILES, marker: DIRECTIVE },
  reader: { cues: ["problem", "Oops!"], rules },
};
