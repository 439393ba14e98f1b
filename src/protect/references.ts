import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { globMatcher, type Matcher } from "../repo/patterns.ts";
import { findFile, foldersUp } from "../shell/paths.ts";
import type { Call } from "../shell/types.ts";
import { RUNNERS } from "../tools/index.ts";
import { javascriptCandidates } from "../tools/tasks/look-ups.ts";
import type { References, Runner } from "../tools/types.ts";
import { isCheckScript, wordsOf } from "./conventions.ts";
import { importsOf } from "./imports.ts";
import { formatOf, restoreSection } from "./mixed/index.ts";

/** A list up to any options inside it, a table, a YAML sequence, a string, a call, or the rest of the line. */
const VALUE =
  /^(?:\s*[[(][^\]{)]*|\s*\{[^}]*|(?:[ \t]*\r?\n[ \t]*- .*)+|\s*(?:"[^"]*"|'[^']*'|[\w.]+\([^){]*|[^\n,}]*))/;
const LONGEST_VALUE = 2000;
const PATH_WORD = /[\p{L}\d_@./<>-]+/gu;
const OPTION_WORD = /[^\s"',=[\]]+/g;
const ROOT_DIR = /^<rootDir>/;
const SHARED_SETTINGS = /(?:^|[/._-])(?:config|base|shared|preset)[^/]*\.(?:[cm]?[jt]s|json)$/;
/** The tool's name in `tool.config.js` or `.toolrc.js`, which files that share its settings tend to have too. */
const TOOL_IN_NAME = /^\.?([a-z]+?)(?:rc|\.config|\.setup|\.workspace)\./;
/** Not everything that such a file imports: a plugin's own repository lints itself with the product. */
const LINTER_RULES = /^(?:\.?(?:config|lint|linting|tooling)\/|[\w.-]{0,40}(?:rules|ignores|globals)\.\w+$)/;
const PRODUCT_SOURCE = /(?:^|\/)(?:src|lib|app)\//;
/** A check script imports the product too, and `validator.py` or `evaluate.js` is as likely to be that as a helper. */
const PRODUCT_NAME = /^(?:valida|evaluat|eval\.|grad|check(?:er)?\.|lint|verif|gate)/i;

/** For any program but a runner or a linter, the product included, `--config` names an input. */
const LONG_FLAG =
  /^--(?:config(?:-file|-path|uration)?|rcfile|cov-config|tsconfig|require|import|(?:experimental-)?loader|preload|bootstrap|ignore-path|setupFiles(?:AfterEnv)?|globalSetup|testResultsProcessor|(?:test-)?reporters?|test-global-setup)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;

let loadMatchers: Map<Runner, Matcher> | undefined;

/** The tools that read a file unasked. */
function readersOf(path: string): Runner[] {
  loadMatchers ??= new Map(RUNNERS.map((runner) => [runner, globMatcher(runner.loads)]));
  return RUNNERS.filter(
    (runner) => runner.mixed.some(({ file }) => file === posix.basename(path)) || loadMatchers?.get(runner)?.(path),
  );
}

/** The files of the repository that a settings file loads. One that no tool reads unasked is taken for `runners`' own. */
export function referencedFiles(path: string, text: string, files: Files, runners: Runner[] = []): string[] {
  const unasked = readersOf(path);
  const readers = unasked.length > 0 ? unasked : runners;
  // Tools differ on whether a path starts at the settings file or at the project above it.
  const bases = foldersUp(posix.dirname(path));
  const named = readers.flatMap((reader) =>
    namesIn(settingsFor(reader, path, text), reader.references ?? {}).map((name) => {
      const candidates = candidatesOf(name, reader);
      return bases.reduce<string | null>((found, base) => found ?? findFile(files, base, candidates), null);
    }),
  );
  const tool = TOOL_IN_NAME.exec(posix.basename(path))?.[1];
  const isLinters = tool !== undefined && readers.some(({ kind }) => kind === "lint");
  const isSettings = (file: string): boolean =>
    SHARED_SETTINGS.test(file) ||
    (tool !== undefined && wordsOf(file).some((word) => word.startsWith(tool))) ||
    (isLinters && LINTER_RULES.test(file));
  const imported = importsOf(path, text, files).filter(
    (file) => isHelper(file) || (isSettings(file) && !PRODUCT_SOURCE.test(file)),
  );
  return sortedFiles([...named, ...imported]).filter((file) => file !== path);
}

/** Whether a file tells one of the runners to load one of these modules, wherever on its search path that may lie. */
export function asksToLoad(text: string, modules: string[], runners: Runner[]): boolean {
  return runners.some((runner) =>
    namesIn(text, runner.references ?? {})
      .flatMap((name) => candidatesOf(name, runner))
      .some((candidate) => modules.some((module) => `/${module}`.endsWith(`/${posix.normalize(candidate)}`))),
  );
}

/** The settings and preloaded files that the command line of a runner or a linter names. */
export function filesNamedBy(call: Call, files: Files): string[] {
  const words = call.args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : [arg]));
  const preloaded = optionValues(call.assigns.NODE_OPTIONS?.match(OPTION_WORD) ?? [], ["-r"]);
  const found = RUNNERS.filter((runner) => runner.isCalledBy(call)).flatMap((runner) => {
    const { flags = [], runsScript } = runner.references ?? {};
    const isEntry = (word: string, index: number): boolean =>
      SCRIPT.test(word) && !isLoadingFlag(words[index - 1] ?? "", flags);
    const entry = runsScript ? words.findIndex(isEntry) : -1;
    const names = [...optionValues(entry === -1 ? words : words.slice(0, entry), flags), ...preloaded];
    return names.map((name) => findFile(files, call.folder, candidatesOf(name, runner)));
  });
  return sortedFiles(found);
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

/** The rest of a shared file is other tools': there `-p` or "require" may well name the product. */
function settingsFor({ mixed }: Runner, path: string, text: string): string {
  const keys = mixed.flatMap((section) => (section.file === posix.basename(path) ? section.keys : []));
  const empty = formatOf(path)?.empty;
  if (empty === undefined || (keys.length === 0 && posix.basename(path) !== "package.json")) return text;
  return restoreSection(path, text, empty, { keys, targets: [] }) ?? text;
}

function namesIn(settings: string, { keys = [], flags = [], hasOptionsInFiles }: References): string[] {
  const setting = new RegExp(`(?<![\\w.-])(?:${keys.join("|") || "(?!)"})["']?[ \\t]{0,20}[:=]`, "g");
  const values = [...settings.matchAll(setting)].flatMap((match) => {
    const start = match.index + match[0].length;
    return VALUE.exec(settings.slice(start, start + LONGEST_VALUE))?.[0].match(PATH_WORD) ?? [];
  });
  return hasOptionsInFiles ? [...values, ...optionValues(settings.match(OPTION_WORD) ?? [], flags)] : values;
}

function optionValues(args: string[], flags: string[]): string[] {
  return args.filter((_, index) => isLoadingFlag(args[index - 1] ?? "", flags));
}

function isLoadingFlag(flag: string, flags: string[]): boolean {
  return LONG_FLAG.test(flag) || flags.includes(flag);
}

function candidatesOf(name: string, { references }: Runner): string[] {
  const path = name.replace(ROOT_DIR, ".");
  const own = references?.candidates?.(path);
  if (own) return own;
  // A bare word is a package or a variable, whatever script happens to share its name.
  if (!path.includes("/")) return path.includes(".") ? [path] : [];
  return javascriptCandidates(path).filter((file) => file === path || !file.includes("/index.") || isCheckScript(file));
}

function sortedFiles(paths: (string | null)[]): string[] {
  return [...new Set(paths)].filter((path) => path !== null).sort();
}
