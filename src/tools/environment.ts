import { GIT_LOCAL_VARIABLES } from "../repo/git.ts";
import type { Environment } from "../run/types.ts";
import type { Route } from "../shell/types.ts";
import { RUNNERS } from "./registry.ts";
import { taskToolsOn } from "./tasks/registry.ts";

const COLOUR = ["FORCE_COLOR", "CLICOLOR_FORCE", "PY_COLORS", "MYPY_FORCE_COLOR", "CARGO_TERM_COLOR"];

/** Runners that see one of these leave out the progress lines that their summaries are checked against. */
const AGENT = [
  "AGENT",
  "AI_AGENT",
  "AUGMENT_AGENT",
  "CLAUDECODE",
  "CLAUDE_CODE",
  "CODEX_SANDBOX",
  "CODEX_THREAD_ID",
  "CURSOR_AGENT",
  "GEMINI_CLI",
  "GOOSE_PROVIDER",
  "OPENCODE",
  "REPL_ID",
];

/** `MAKEFLAGS=-i` ignores failures, and the others name files that make and bash read before anything else. */
const SHELL_AND_MAKE = ["MAKEFLAGS", "GNUMAKEFLAGS", "MFLAGS", "MAKELEVEL", "MAKEFILES", "BASH_ENV"];

/** These speak of the call that started goalcheck, and a check may run it again in another repository. */
const CALLER = ["INIT_CWD", "GOALCHECK_GOAL"];

const REMOVED = [...COLOUR, ...AGENT, ...SHELL_AND_MAKE, ...GIT_LOCAL_VARIABLES, ...CALLER];

/** What `npm run` or `npx` tells its script about itself. Settings for registries, proxies and caches stay. */
const NPM_INVOCATION =
  /^npm_(?:lifecycle_|package_|command$|config_(?:script.shell|ignore.scripts|if.present|node.options|workspaces?|include.workspace.root|local.prefix|dry.run|call|package|recursive|filter)$)/i;

const ALWAYS: Environment = {
  CI: "true",
  NO_COLOR: "1",
  TURBO_FORCE: "true",
  NX_SKIP_NX_CACHE: "true",
  WIREIT_CACHE: "none",
};

/** The environment in which a command gives the same answer whoever asks, and replays nothing from a cache. */
export function cleanEnvironment(
  base: Environment,
  { route, scratch }: { route: Route; scratch: string },
): Environment {
  const merged: Environment = Object.assign(
    {},
    base,
    ALWAYS,
    ...taskToolsOn(route).map((tool) => tool.environment?.(base, scratch)),
    ...RUNNERS.map((runner) => runner.environment?.(base, scratch, route)),
  );
  return Object.fromEntries(
    Object.entries(merged).filter(
      ([name, value]) => value !== undefined && !REMOVED.includes(name) && !NPM_INVOCATION.test(name),
    ),
  );
}
