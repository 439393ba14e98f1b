import { posix } from "node:path";
import { readIniTable } from "../../../ini.ts";
import { parseTomlTable, type Table, valueAt } from "../../../json.ts";
import { shellCommand } from "../../../text.ts";
import { listAt, tableAt, textAt, textsAt } from "../files/tables.ts";

/** Any key but those that say which packages an environment gets, or what it is called. */
const BEARING = "!deps|extras|dependency_groups|constraints|requires|description|passenv|pass_env|allowlist_externals";
const COMMAND_KEYS = ["commands_pre", "commands", "commands_post"];
const REFERENCE = /\{\[([^\]]+)\]([\w-]+)\}/g;
/** `py312,lint: ` before a line, which then holds for those environments alone. */
const CONDITION = /^([\w.!{},-]+):\s+(.*)/s;

/** What tox reads in one of its files. */
export interface Settings {
  /** The environments that run when none is named. */
  defaults: string[];
  described: string[];
  commandsOf(environment: string): string[];
  folderOf(environment: string): string | undefined;
  /** The key paths that bear on a run. */
  keys: string[][];
}

/** Null when the file says nothing to tox. */
export function readSettings(path: string, text: string): Settings | null {
  const name = posix.basename(path);
  if (name === "setup.cfg") return text.includes("[tox:tox]") ? fromIni(text, "tox:tox") : null;
  if (!name.endsWith(".toml")) return fromIni(text, "tox");
  const place = name === "pyproject.toml" ? ["tool", "tox"] : [];
  const table = tableAt(parseTomlTable(text), ...place);
  const legacy = textAt(table, "legacy_tox_ini");
  if (legacy) return { ...fromIni(legacy.replace(/^[ \t]+(?=\[)/gm, ""), "tox"), keys: [place] };
  return Object.keys(table).length > 0 ? fromToml(table, place) : null;
}

function fromIni(text: string, core: string): Settings {
  const table = readIniTable(text);
  const sectionsOf = (environment: string): string[] =>
    Object.keys(table).filter((section) => expandBraces(section).includes(`testenv:${environment}`));
  const linesOf = (environment: string, ...keys: string[]): string[] => {
    const values = [...sectionsOf(environment), "testenv"].flatMap((section) =>
      keys.map((key) => valueAt(table, [section, key])),
    );
    const text = textsAt(values.find(Boolean))
      .join("\n")
      .replace(REFERENCE, (_, section, key) => textsAt(table, section, key).join("\n"));
    return text
      .replaceAll("\\\n", " ")
      .split("\n")
      .flatMap((line) => forEnvironment(line, environment));
  };
  const bases = Object.values(table).flatMap((section) => textsAt(section, "base"));
  const referenced = [...text.matchAll(REFERENCE)].flatMap(([, section]) => section ?? []);
  return {
    defaults: ["envlist", "env_list"].flatMap((key) => textsAt(table, core, key)).flatMap(namesInList),
    described: Object.keys(table)
      .flatMap(expandBraces)
      .flatMap((section) => /^testenv:(.*)/.exec(section)?.[1] ?? []),
    commandsOf: (environment) => COMMAND_KEYS.flatMap((key) => linesOf(environment, key)),
    folderOf: (environment) => linesOf(environment, "changedir", "change_dir")[0],
    keys: [...new Set([core, "testenv*", ...bases, ...referenced])].map((section) => [section, BEARING]),
  };
}

function fromToml(table: Table, place: string[]): Settings {
  const settingOf = (environment: string, key: string): unknown =>
    valueAt(table, ["env", environment, key]) ?? valueAt(table, ["env_run_base", key]);
  const wordsOf = (command: unknown): string[] =>
    listAt(command).flatMap((word) => textAt(word) ?? textsAt(word, "default"));
  return {
    defaults: textsAt(table, "env_list"),
    described: Object.keys(tableAt(table, "env")),
    commandsOf: (environment) =>
      COMMAND_KEYS.flatMap((key) => listAt(settingOf(environment, key))).map((command) =>
        shellCommand(wordsOf(command)),
      ),
    folderOf: (environment) => textAt(settingOf(environment, "change_dir")),
    keys: [["!env|env_run_base|env_pkg_base|requires"], ["env_run_base", BEARING], ["env", "*", BEARING]].map(
      (keys) => [...place, ...keys],
    ),
  };
}

function forEnvironment(line: string, environment: string): string[] {
  const [, condition, rest = line] = CONDITION.exec(line) ?? [];
  const factors = environment.split("-");
  const holds = (all: string): boolean =>
    all.split("-").every((factor) => factors.includes(factor.replace("!", "")) !== factor.startsWith("!"));
  return rest !== "" && (condition === undefined || namesInList(condition).some(holds)) ? [rest] : [];
}

/** The names in `py{311,312}, lint`. */
export function namesInList(list: string): string[] {
  return (list.match(/(?:\{[^{}]*\}|[^\s,{])+/g) ?? []).flatMap(expandBraces);
}

function expandBraces(name: string): string[] {
  const parts = name.split(/\{([^{}]*)\}/).slice(0, 9);
  const choices = parts.map((part, index) => (index % 2 === 1 ? part.split(/\s*,\s*/).slice(0, 12) : [part]));
  return choices.reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)), [""]);
}
