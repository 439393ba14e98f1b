import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { parseJsonTable } from "../shell/json.ts";
import { findFile, foldersUp, javascriptCandidates, pythonCandidates } from "../shell/paths.ts";
import type { Call } from "../shell/types.ts";
import { isCheckScript } from "./conventions.ts";
import { importsOf } from "./imports.ts";

/** Settings whose values the tool loads. Those that only select product code (include, alias, entry) are not here. */
const PYTHON_SETTING = settingPattern("pytest_plugins|plugins|extend|preload");
const SETTING = settingPattern(
  "setupFiles|setupFilesAfterEnv|globalSetup|globalTeardown|testResultsProcessor|testRunner|testSequencer|runner",
  "testEnvironment|environment|snapshotSerializers|snapshotResolver|resolver|reporters?|transform|presets?|projects",
  "require|import|preload|extends|plugins|bootstrap|inherit_from|supportFile|tsconfig|configFile",
);
/** A list up to any options inside it, a table, a YAML sequence, a string, a call, or the rest of the line. */
const VALUE =
  /^(?:\s*[[(][^\]{)]*|\s*\{[^}]*|(?:[ \t]*\r?\n[ \t]*- .*)+|\s*(?:"[^"]*"|'[^']*'|[\w.]+\([^){]*|[^\n,}]*))/;
const LONGEST_VALUE = 2000;
const PATH_WORD = /[\p{L}\d_@./<>-]+/gu;
const OPTION_WORD = /[^\s"',=[\]]+/g;
const ROOT_DIR = /^<rootDir>/;
const PYTHON_SETTINGS_FILE = /\.(?:py|toml|ini|cfg)$/;
const PACKAGE_SECTIONS = ["jest", "mocha", "ava", "nyc", "c8", "eslintConfig", "babel", "stylelint"];
const SHARED_SETTINGS = /(?:^|[/._-])(?:config|base|shared|preset|eslint|jest|vitest)[^/]*\.(?:[cm]?[jt]s|json)$/;
const LINTER_SETTINGS = /(?:^|\/)\.?(?:eslint|oxlint|stylelint|prettier|xo)(?:rc|\.config)\.\w+$/;
/** Not everything that such a file imports: a plugin's own repository lints itself with the product. */
const LINTER_RULES = /^(?:\.?(?:config|eslint|lint|linting|tooling)\/|[\w.-]{0,40}(?:rules|ignores|globals)\.\w+$)/;
const PRODUCT_SOURCE = /(?:^|\/)(?:src|lib|app)\//;
/** A check script imports the product too, and `validator.py` or `evaluate.js` is as likely to be that as a helper. */
const PRODUCT_NAME = /^(?:valida|evaluat|eval\.|grad|check(?:er)?\.|lint|verif|gate)/i;

const LONG_FLAG =
  /^--(?:config(?:-file|-path|uration)?|rcfile|cov-config|tsconfig|require|import|(?:experimental-)?loader|preload|bootstrap|ignore-path|setupFiles(?:AfterEnv)?|globalSetup|testResultsProcessor|(?:test-)?reporters?|test-global-setup)$/;
/** Each checker's other flags of that kind. For any other program, the product included, `--config` names an input. */
const CHECKERS: [RegExp, string[]][] = [
  [/^(?:pytest|py\.test)$/, ["-c", "-p"]],
  [/^(?:jest|vitest|playwright|eslint|oxlint|stylelint|phpunit|phpstan|rubocop|golangci-lint|yamllint|deno)$/, ["-c"]],
  [/^(?:node|tsx|ts-node|bun|tape|rspec)$/, ["-r"]],
  [/^mocha$/, ["-r", "--file"]],
  [/^(?:tsc|vue-tsc|tsgo|pyright)$/, ["-p", "--project", "-b", "--build"]],
  [/^(?:ava|tap|jasmine|biome|prettier|knip|ruff|mypy|flake8|pylint|black|coverage|shellcheck|markdownlint)$/, []],
];
const INTERPRETER = /^(?:node|tsx|ts-node|bun|deno)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;

function settingPattern(...names: string[]): RegExp {
  return new RegExp(`(?<![\\w.-])(?:${names.join("|")})["']?[ \\t]{0,20}[:=]`, "g");
}

/** The files of the repository that a runner's or linter's configuration loads. */
export function referencedFiles(path: string, text: string, files: Files): string[] {
  const program = programReading(path);
  const settings = posix.basename(path) === "package.json" ? toolSections(text) : text;
  const values = [...settings.matchAll(program === "pytest" ? PYTHON_SETTING : SETTING)].flatMap((match) => {
    const start = match.index + match[0].length;
    return VALUE.exec(settings.slice(start, start + LONGEST_VALUE))?.[0].match(PATH_WORD) ?? [];
  });
  const options = program === null ? [] : optionValues(settings.match(OPTION_WORD) ?? [], program);
  // Tools differ on whether a path starts at the settings file or at the project above it.
  const bases = foldersUp(posix.dirname(path));
  const named = [...values, ...options].map((name) =>
    bases.reduce<string | null>((found, base) => found ?? findFile(files, base, candidatesOf(name, program)), null),
  );
  const isSettings = (file: string): boolean =>
    SHARED_SETTINGS.test(file) || (LINTER_SETTINGS.test(path) && LINTER_RULES.test(file));
  const imported = importsOf(path, text, files).filter(
    (file) => isHelper(file) || (isSettings(file) && !PRODUCT_SOURCE.test(file)),
  );
  return sortedFiles([...named, ...imported]).filter((file) => file !== path);
}

/** The settings and preloaded files that a checker's command line names. */
export function filesNamedBy({ program, args, assigns, folder }: Call, files: Files): string[] {
  const words = args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : [arg]));
  // What follows the script that an interpreter runs is that script's business.
  const isEntry = (word: string, index: number): boolean =>
    SCRIPT.test(word) && !isLoadingFlag(words[index - 1], program);
  const entry = INTERPRETER.test(program) ? words.findIndex(isEntry) : -1;
  const names = [
    ...optionValues(entry === -1 ? words : words.slice(0, entry), program),
    ...optionValues(assigns.NODE_OPTIONS?.match(OPTION_WORD) ?? [], "node"),
  ];
  return sortedFiles(
    names.map((name) => findFile(files, folder, [...candidatesOf(name, program), `${name}/tsconfig.json`])),
  );
}

/** The local modules that a check script imports or sources, directly or not, and that are named like checks themselves. */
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

function isHelper(path: string): boolean {
  return isCheckScript(path) && (path.includes("/") || !PRODUCT_NAME.test(path));
}

/** The program whose command-line options a settings file can hold. */
function programReading(path: string): "rspec" | "pytest" | null {
  if (posix.basename(path).startsWith(".rspec")) return "rspec";
  return PYTHON_SETTINGS_FILE.test(path) ? "pytest" : null;
}

/** Elsewhere in package.json, "import" and "require" name the product's entry points. */
function toolSections(text: string): string {
  const manifest = parseJsonTable(text);
  return JSON.stringify(PACKAGE_SECTIONS.map((section) => manifest?.[section]));
}

function optionValues(args: string[], program: string): string[] {
  return args.filter((_, index) => isLoadingFlag(args[index - 1], program));
}

function isLoadingFlag(flag: string | undefined, program: string): boolean {
  const flags = CHECKERS.find(([name]) => name.test(program))?.[1];
  return flags !== undefined && flag !== undefined && (LONG_FLAG.test(flag) || flags.includes(flag));
}

function candidatesOf(name: string, program: string | null): string[] {
  const path = name.replace(ROOT_DIR, ".");
  if (program === "rspec") return [path, `${path}.rb`, `spec/${path}.rb`];
  if (program === "pytest" && !path.includes("/")) return [path, ...pythonCandidates(path, "__init__")];
  // A bare word is a package or a variable, whatever script happens to share its name.
  if (!path.includes("/")) return path.includes(".") ? [path] : [];
  return javascriptCandidates(path).filter((file) => file === path || !file.includes("/index.") || isCheckScript(file));
}

function sortedFiles(paths: (string | null)[]): string[] {
  return [...new Set(paths)].filter((path) => path !== null).sort();
}
