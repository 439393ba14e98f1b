import { calls } from "../../calls.ts";
import { aboveArrow } from "../../problems/shapes.ts";
import { on, problems, type Rule } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import { SCRIPT_FILES } from "../javascript.ts";
import { linter } from "../linter.ts";
import { hasSetting, inDenoJson, usesDeno } from "./settings.ts";

const FOUND = /^Found (\d+) problems?(?: \(\d+ fixable via --fix\))?$/;
const CHECKED = /^Checked (\d+) files?$/;
const HEADING = /^error\[([\w/-]+)\]: (.*)/;
const COMPACT = /^(.{1,400}?): line \d+, col \d+ - (.*) \(([\w/-]+)\)$/;
const DIRECTIVE = /^\/\/\s*(deno-lint-ignore(?:-file)?(?:[ ,]+(?!--)[\w/-]+)*)/;

function rules(tally: Tally): Rule[] {
  let found = 0;
  return [
    on(HEADING, (rule, message) => tally.nameFailure(`${rule}: ${message}`)),
    on(FOUND, (count) => {
      found = Number(count);
    }),
    on(CHECKED, (files) => {
      tally.filesChecked = (tally.filesChecked ?? 0) + Number(files);
      tally.add(problems(found));
      found = 0;
    }),
  ];
}

export const denoLint = linter("deno lint", {
  isCalledBy: calls(["deno"], { subcommands: ["lint"], unless: ["--rules"] }),
  detect: (folder) => (usesDeno(folder) && !hasSetting(folder, "tasks", "lint") ? ["deno lint"] : []),
  mixed: inDenoJson("lint"),
  references: { flags: ["-c"], keys: ["plugins"] },
  heedsGitignore: true,
  suppression: { files: SCRIPT_FILES, marker: DIRECTIVE },
  complaint(lines, at) {
    const [, file, message = "", rule = ""] = COMPACT.exec(lines[at] ?? "") ?? [];
    if (file) return [{ file, rule, message }];
    const [, name, text = ""] = HEADING.exec(lines[at] ?? "") ?? [];
    return name ? aboveArrow(lines, at).map((problem) => ({ ...problem, rule: name, message: text })) : [];
  },
  reader: { cues: ["Checked "], rules },
});
