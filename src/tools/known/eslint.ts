import { calls, hasOption } from "../calls.ts";
import { additions, anyEntry, newer } from "../enabling.ts";
import { on, problems, type Rule } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { PACKAGE_MANAGER_FILES, SCRIPT_FILES } from "./javascript.ts";

const PROBLEM = /^ {2,8}(\d+:\d+) +error +(.*)/;
const SUMMARY = /^[✖×] \d+ problems? \((\d+) errors?, (\d+) warnings?\)$/;
const CRASH = /^Oops! Something went wrong! :\($/;

const RULE = String.raw`["']?[@\w][\w@/-]*["']?`;
const DISABLE = String.raw`(?:eslint|oxlint)-disable(?:-next-line|-line)?(?:\s+${RULE}(?:\s*,\s*${RULE})*)?(?=\s+--|\s*(?:\*/|,|$))`;
const RULE_OFF = String.raw`eslint\s[^*]*:\s*(?:\[\s*)?["']?(?:0|1|off|warn)\b["']?`;
const GLOBALS = String.raw`globals?\s+[\w$:]+(?:\s*,\s*[\w$:]+)*(?=\s*\*/)`;
/** The reason after "--" is left out. Only a block comment can configure rules and globals. */
const DIRECTIVE = new RegExp(String.raw`^(?:/\*|(?://|<!--)(?=\s*\w+-disable))\s*(${DISABLE}|${RULE_OFF}|${GLOBALS})`);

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
  readsDocuments: true,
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
  rewrites: (call) => callsEslint(call) && hasOption(call, ["--fix"]),
  references: { flags: ["-c"], keys: ["extends", "plugins"] },
  enabling: {
    places: { ".eslintrc.json": [[]], "package.json": [["eslintConfig"]] },
    settings: { globals: additions(), env: additions(), "parserOptions.ecmaVersion": newer },
    script: { file: "{eslint.config,.eslintrc}.*", properties: { globals: anyEntry, env: anyEntry } },
  },
  reader: { cues: ["problem", "Oops!"], rules },
};
