/** What a run of tests or of a linter can depend on, besides its command. */

import { isKnown } from "../shell/expand.ts";
import { resolvePath } from "../shell/paths.ts";
import type { Call, Route } from "../shell/types.ts";
import { RUNNERS, runnersOn } from "./registry.ts";

/** They prepare a run or pass its output on, and look at nothing but their operands. */
const COMPANIONS = new Set("cd pushd popd set export exit true : echo printf tee head tail grep mkdir rm".split(" "));
/** They take the runner from an environment that lies wherever they see fit, unless the project has one of its own. */
const PREFERS_LOCAL_ENVIRONMENT = /^(?:poetry|pipenv|pdm|rye)$/;
const RUNS_ELSEWHERE = /^(?:hatch|conda|mamba|micromamba|pipx|uvx|pnpx|docker|podman|ssh|sudo|doas|nix)$/;

/** Whether a command runs tests or linters and nothing else, on this project and with packages that can be found. */
export function onlyChecks(route: Route, hasLocalEnvironment: boolean): boolean {
  const isCheck = (call: Call): boolean => RUNNERS.some((runner) => runner.isCalledBy(call));
  const hidesPackages = (program: string): boolean =>
    RUNS_ELSEWHERE.test(program) || (!hasLocalEnvironment && PREFERS_LOCAL_ENVIRONMENT.test(program));
  return (
    route.calls.some(isCheck) &&
    route.calls.every((call) => (isCheck(call) || COMPANIONS.has(call.program)) && !leavesProject(call)) &&
    !route.programs.some(hidesPackages)
  );
}

function leavesProject({ program, args, folder }: Call): boolean {
  if (program === "echo" || program === "printf") return false;
  const leadsOut = (word: string): boolean =>
    /^(?:\/(?!dev\/)|\.\.|~)/.test(word) && (word.startsWith("~") || resolvePath(folder, word) === null);
  return args.some(
    (arg) => arg.includes("://") || (!isKnown(arg) && arg.includes("/")) || arg.split("=").some(leadsOut),
  );
}

/** The names of folders that hold installed packages. */
export const PACKAGE_FOLDERS: string[] = ["node_modules", "site-packages", "dist-packages"];

/** The caches that spare a tool some work, or that it only writes. Unlike a build, they change no result. */
export const INERT_NAMES: ReadonlySet<string> = new Set([
  ..."__pycache__ .pytest_cache .mypy_cache .ruff_cache .coverage htmlcov".split(" "),
  ...".eslintcache .jest-cache .nyc_output .turbo lcov-report .DS_Store Thumbs.db".split(" "),
]);
/** The same, in a folder of packages. */
export const INERT_AMONG_PACKAGES: ReadonlySet<string> = new Set([".cache", ".vite", ".vite-temp", ".vitest", ".tmp"]);

/** A language whose packages may be installed outside the project, and how its interpreter tells where. */
export interface Interpreter {
  program: string;
  /** Its other names. */
  names: RegExp;
  /** The arguments with which it prints each such place on a line. */
  question: string[];
}

const INTERPRETERS: (Interpreter & { extension: RegExp })[] = [
  {
    program: "python3",
    names: /^(?:python|pypy)[\d.]*(?:\.exe)?$/,
    extension: /\.pyi?$/,
    question: ["-B", "-c", "import sys; print(sys.executable, *sys.path, sep='\\n')"],
  },
  { program: "ruby", names: /^ruby[\d.]*(?:\.exe)?$/, extension: /\.rb$/, question: ["-e", "puts Gem.ruby, Gem.path"] },
];

export function interpretersOn(route: Route): Interpreter[] {
  const globs = runnersOn(route).flatMap(({ loads, testFiles }) => [...loads, ...testFiles]);
  return INTERPRETERS.filter(({ extension }) => globs.some((glob) => extension.test(glob)));
}

/** Manifests that can take a package from a folder beside the project, with no link to show it. */
export const MANIFESTS_WITH_PATHS: string[] = ["go.mod", "go.work", "Cargo.toml"];

/** The folders that such a manifest names by an absolute path, or by one that goes up. */
export function foldersNamedIn(manifest: string): string[] {
  return [...manifest.matchAll(/(?:=>\s*|^\s*(?:use\s+)?|\bpath\s*=\s*["'])((?:\.\.|\/\w)[^\s"']*)/gm)].flatMap(
    ([, path]) => path ?? [],
  );
}

/** What a shell, git, a hook manager, a package manager or an agent's host says about the call that it makes. */
const ABOUT_THE_CALLER = [
  /^(?:_|SHLVL|PWD|OLDPWD|SHELL|PS\d|COLUMNS|LINES|COLORTERM|TERM|TERM_\w+|PAGER|GH_PAGER|EDITOR|COLOR|NODE)$/,
  /^GIT_(?:(?:AUTHOR|COMMITTER)_\w+|EDITOR|EXEC_PATH|PAGER|REFLOG_ACTION|TERMINAL_PROMPT|ASKPASS|OPTIONAL_LOCKS)$/,
  /^(?:HUSKY|LEFTHOOK|PRE_COMMIT|GITHEAD)(?:_|$)/,
  /^(?:CLAUDE|CODEX|COPILOT|CURSOR|GEMINI_CLI|QWEN_CODE|VSCODE|ANTIGRAVITY)_(?!.*API_KEY$)/,
  /^(?:GEMINI|QWEN)_(?:PROJECT_DIR|PLANS_DIR|SESSION_ID|CWD)$/,
  /^(?:COREPACK_ENABLE_AUTO_PIN|NoDefaultCurrentDirectoryInExePath|OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE)$/,
  // npx hands on all of npm's settings. Those that can sway a run never reach a command.
  /^npm_(?:execpath|node_execpath|config_\w+)$/,
];

export function isAboutTheCaller(variable: string): boolean {
  return ABOUT_THE_CALLER.some((names) => names.test(variable));
}
