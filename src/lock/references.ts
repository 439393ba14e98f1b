import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { findFile, foldersUp, javascriptCandidates, pythonCandidates } from "../route/paths.ts";
import type { Call } from "../route/types.ts";
import { importsOf } from "./imports.ts";
import { isJudgeScript } from "./judges.ts";

/** Settings whose values the tool loads. Those that only select product code (include, alias, entry) are not here. */
const LOADING_SETTINGS = [
  "setupFiles|setupFilesAfterEnv|globalSetup|globalTeardown|testResultsProcessor|testRunner|testSequencer|runner",
  "testEnvironment|environment|snapshotSerializers|snapshotResolver|resolver|reporters?|transform|presets?|projects",
  "require|import|preload|extends|extend|plugins|pytest_plugins|bootstrap|inherit_from|supportFile|tsconfig|configFile",
].join("|");
const SETTING = new RegExp(`(?<![\\w.-])(?:${LOADING_SETTINGS})["']?[ \\t]{0,20}[:=]`, "g");
/** A list, a table, a YAML sequence, or the rest of the line up to the next setting. */
const VALUE =
  /^(?:\s*\[[^\]]*|\s*\{[^}]*|\s*\([^)]*|(?:[ \t]*\r?\n[ \t]*- .*)+|\s*(?:"[^"]*"|'[^']*'|[\w.]+\([^)]*|[^\n}]*?(?=,\s*["']?\w+["']?\s*:|[\n}]|$)))/;
const LONGEST_VALUE = 2000;
const PATH_WORD = /[\p{L}\d_@./<>-]+/gu;
const OPTION_WORD = /[^\s"',=[\]]+/g;
const ROOT_DIR = /^<rootDir>/;
const SHARED_SETTINGS = /(?:^|[/._-])(?:config|base|shared|preset|eslint|jest|vitest)[^/]*$/i;
const PRODUCT_SOURCE = /(?:^|\/)(?:src|lib|app)\//;
const SCRIPT = /\.[cm]?[jt]sx?$/;

const LOADING_FLAGS = new Set([
  ...["--config", "--config-file", "--configuration", "--rcfile", "--config-path", "--cov-config", "--tsconfig"],
  ...["--require", "--import", "--loader", "--experimental-loader", "--preload", "--bootstrap", "--ignore-path"],
  ...["--setupFiles", "--setupFilesAfterEnv", "--globalSetup", "--testResultsProcessor"],
  ...["--reporter", "--reporters", "--test-reporter", "--test-global-setup"],
]);
/** A short flag means something else in each program: `grep -c x` and `gcc -c x` name no settings. */
const SHORT_FLAGS = new Map([
  ["-c", /^(?:pytest|jest|vitest|eslint|oxlint|phpunit|phpstan|playwright|rubocop|golangci-lint|yamllint|stylelint)$/],
  ["-r", /^(?:node|tsx|ts-node|bun|mocha|tape|rspec|ruby)$/],
  ["-p", /^(?:pytest|tsc|vue-tsc|tsgo|pyright)$/],
  ["--project", /^(?:tsc|vue-tsc|tsgo|pyright)$/],
  ["--file", /^mocha$/],
]);

/** The files of the repository that a runner's or linter's configuration loads. */
export function referencedFiles(path: string, text: string, files: Files): string[] {
  const folder = posix.dirname(path);
  const settings = [...text.matchAll(SETTING)].flatMap((match) => {
    const start = match.index + match[0].length;
    return VALUE.exec(text.slice(start, start + LONGEST_VALUE))?.[0].match(PATH_WORD) ?? [];
  });
  const isScript = SCRIPT.test(path);
  // In code, a bare word is a variable or a package, whatever file happens to share its name.
  const paths = isScript ? settings.filter((word) => word.includes("/") || SCRIPT.test(word)) : settings;
  const options = isScript ? [] : optionValues(text.match(OPTION_WORD) ?? [], optionReader(path));
  const named = [...paths, ...options].map((name) => findLoaded(name, folder, files));
  const imported = importsOf(path, text, files).filter(
    (file) => isJudgeScript(file) || (SHARED_SETTINGS.test(file) && !PRODUCT_SOURCE.test(file)),
  );
  return sortedFiles([...named, ...imported]).filter((file) => file !== path);
}

/** The settings and preloaded files that a command line names. */
export function filesNamedBy(call: Call, files: Files): string[] {
  const nodeOptions = optionValues(call.assigns.NODE_OPTIONS?.match(OPTION_WORD) ?? [], "node");
  const args = call.args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : [arg]));
  const names = [...optionValues(args, call.program), ...nodeOptions];
  return sortedFiles(names.map((name) => findLoaded(name, call.folder, files)));
}

/** The local modules that a judge imports or sources, directly or not, and that are named like judges themselves. */
export function helpersOf(script: string, files: Files): string[] {
  const found = new Set([script]);
  for (const path of found) {
    for (const helper of importsOf(path, readText(files, path) ?? "", files)) {
      if (isHelper(helper)) found.add(helper);
    }
  }
  found.delete(script);
  return [...found].sort();
}

/** A judge imports the product too, and `validator.py` or `evaluate.js` is as likely to be that as a helper. */
const PRODUCT_NAME = /^(?:valida|evaluat|eval\.|grad|check(?:er)?\.|lint|verif|gate)[a-z]*\.?[a-z]*$/i;

function isHelper(path: string): boolean {
  return isJudgeScript(path) && (path.includes("/") || !PRODUCT_NAME.test(path));
}

/** The program whose command-line options a settings file can hold. */
function optionReader(path: string): string {
  return posix.basename(path).startsWith(".rspec") ? "rspec" : "pytest";
}

function optionValues(args: string[], program: string): string[] {
  return args.filter((_, index) => {
    const flag = args[index - 1] ?? "";
    return LOADING_FLAGS.has(flag) || SHORT_FLAGS.get(flag)?.test(program);
  });
}

function findLoaded(name: string, folder: string, files: Files): string | null {
  if (name === "-" || name === "." || name === "./") return null;
  const path = name.replace(ROOT_DIR, ".");
  const candidates = [
    ...javascriptCandidates(path),
    ...[`${path}/tsconfig.json`, `${path}/jest-preset.js`, `${path}.rb`, `spec/${path}.rb`],
    ...(path.includes("/") ? [] : pythonCandidates(path, "__init__")),
  ];
  // Tools differ on whether a path starts at the settings file or at the project above it.
  return foldersUp(folder).reduce<string | null>((found, base) => found ?? findFile(files, base, candidates), null);
}

function sortedFiles(paths: (string | null)[]): string[] {
  return [...new Set(paths)].filter((path) => path !== null).sort();
}
