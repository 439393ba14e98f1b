import { calls } from "../calls.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import {
  CONFIG_EXTENSIONS,
  PACKAGE_MANAGER_FILES,
  SCRIPT_EXTENSIONS,
  SNAPSHOTS,
  unlessScripted,
} from "./javascript.ts";

const HEADER = /^ {0,4}\(Run Starting\)$/;
const FAILED_SPEC = /^ {0,4}│ [✖×] +(\S+) /;
/** After the time: tests, passing, failing, pending and skipped. A dash is none. */
const TOTALS = /^ {0,6}(?:[✔√✖×] +)?(?:All specs passed!|\d+ of \d+ failed \(\d+%\)) +\S+((?: +(?:\d+|-)){5}) *$/;
const NO_SPECS = /^Can't run because no spec files were found/;
/** A variable can replace any setting, in either spelling. These choose the tests. */
const FILTER = /^CYPRESS_(?:(?:EXCLUDE_?)?SPEC_?PATTERN|SUPPORT_?FILE|GREP(?:_?TAGS)?)$/i;

/** Each spec's own Mocha summary stands between the header and the totals, and so is not counted again. */
function rules(tally: Tally): Rule[] {
  function totals(columns: string): void {
    const numbers = columns.trim().split(/ +/);
    const [, passed = 0, failed = 0, pending = 0, unreached = 0] = numbers.map((number) => Number(number) || 0);
    tally.offer(tests({ passed, failed, skipped: pending + unreached }), () => "maybe");
  }

  return [
    on(HEADER, () => tally.begin()),
    on(FAILED_SPEC, (spec) => tally.nameFailure(spec)),
    on(TOTALS, totals),
    on(NO_SPECS, () => tally.add(tests())),
  ];
}

export const cypress: Runner = {
  name: "cypress",
  kind: "tests",
  isEndToEnd: true,
  isCalledBy: calls(["cypress"], { subcommands: ["run"] }),
  // Under `--quiet`, all of the output is up to a reporter that the settings may name.
  maySayNothing: () => true,
  detect: (folder) =>
    folder.glob(`cypress.config.${CONFIG_EXTENSIONS}`, "cypress.json").length > 0
      ? unlessScripted(folder, "npx cypress run")
      : [],
  testFiles: [`**/*.cy.${SCRIPT_EXTENSIONS}`, "**/cypress/{e2e,component,integration}/**"],
  isolation: { unit: "file" },
  loads: [
    `**/cypress.config.${CONFIG_EXTENSIONS}`,
    "**/cypress{,.env}.json",
    "**/cypress/{support,plugins}/**",
    SNAPSHOTS,
    ...PACKAGE_MANAGER_FILES,
  ],
  mixed: [],
  caches: ["**/cypress/screenshots/", "**/cypress/videos/", "**/cypress/downloads/"],
  references: { flags: ["-C"], keys: ["supportFile", "pluginsFile", "reporter"] },
  reader: { cues: ["(Run Starting)", "All specs passed!", " failed (", "no spec files"], rules },
  environment: (base) =>
    Object.fromEntries(Object.keys(base).flatMap((name) => (FILTER.test(name) ? [[name, undefined]] : []))),
};
