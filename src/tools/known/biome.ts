import { calls, callsWith } from "../calls.ts";
import { additions } from "../enabling.ts";
import type { Counts } from "../results.ts";
import { on, problems, type Rule } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { PACKAGE_MANAGER_FILES, SCRIPT_FILES } from "./javascript.ts";

export const BIOME_CHECKED = /^(?:Checked|Formatted) (\d+) file(?:s|\(s\))? in [\d.]+ ?[µnm]?s/;
const PROGRAMS = ["biome", "@biomejs/biome"];
const FOUND = /^Found (\d+) (error|warning)s?\.$/;
const PROBLEM = /^(\S+ (?:lint\/\S+|assist\/\S+|format|parse)) .{0,12}━/;
const HEADING = /^(\S.{0,300}?)(?::\d+:\d+)? ((?:lint|assist|suppressions)\/\S+|format|parse|plugin) .{0,12}━/;
const MESSAGE = /^ {2}[×✖!⚠] (.*)/;
const DIRECTIVE = /^(?:\/[/*]|<!--)\s*(biome-ignore(?:-all|-start)?(?: +(?:lint|format|assist|syntax)[\w/()]*)+)/;

function rules(tally: Tally): Rule[] {
  let last: Counts | null = null;
  return [
    on(BIOME_CHECKED, (files) => {
      tally.filesChecked = (tally.filesChecked ?? 0) + Number(files);
      last = files === "0" ? problems(null, null) : problems(0);
      tally.add(last);
    }),
    on(FOUND, (count, word) => {
      if (last) last[word === "error" ? "errors" : "warnings"] ||= Number(count);
    }),
    on(PROBLEM, (name) => tally.nameFailure(name)),
  ];
}

export const biome: Runner = {
  name: "biome",
  kind: "lint",
  isCalledBy: calls(PROGRAMS, { subcommands: ["check", "lint", "ci", "format"] }),
  testFiles: [],
  loads: ["**/{biome,.biome}.{json,jsonc}", ...PACKAGE_MANAGER_FILES],
  mixed: [],
  caches: [],
  suppression: { files: [...SCRIPT_FILES, "**/*.css", "**/*.jsonc"], marker: DIRECTIVE },
  heedsGitignore: true,
  rewrites: callsWith(PROGRAMS, ["--write", "--fix", "--apply", "--apply-unsafe"]),
  references: { keys: ["extends", "plugins"] },
  complaint(lines, at) {
    const [, file, rule = ""] = HEADING.exec(lines[at] ?? "") ?? [];
    const message = MESSAGE.exec(lines[at + 2] ?? "")?.[1];
    return file && message ? [{ file, rule, message }] : [];
  },
  enabling: { places: { "{biome,.biome}.{json,jsonc}": [[]] }, settings: { "javascript.globals": additions() } },
  reader: { cues: ["Checked ", "Formatted "], rules },
  environment: () => ({ BIOME_CONFIG_PATH: undefined }),
};
