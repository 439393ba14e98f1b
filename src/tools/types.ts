import type { Environment } from "../run/types.ts";
import type { Call, Route } from "../shell/types.ts";
import type { BuildFile } from "./build-files.ts";
import type { Enabling } from "./enabling.ts";
import type { Escape } from "./escapes.ts";
import type { Folder } from "./folder.ts";
import type { Hook, Listen, NameReader } from "./names/types.ts";
import type { Shape } from "./problems/shapes.ts";
import type { Rule } from "./summary/rules.ts";
import type { Tally } from "./summary/tally.ts";

export interface Reader {
  /** Output with none of these in it is not this runner's, and is not read for it. */
  cues: string[];
  /** The rules that read one command's output into the tally. They may share state. */
  rules(tally: Tally, route: Route): Rule[];
}

/** How a tool's command line and settings name other files that it loads. */
export interface References {
  /** Its own flags of that kind. `--config`, `--require` and the like count for every tool. */
  flags?: string[];
  /** Settings whose values it loads. Those that only select product code (include, alias, entry) are not here. */
  keys?: string[];
  /** Its settings files hold command-line options too. */
  hasOptionsInFiles?: boolean;
  /** It is an interpreter, and the arguments after the script are that script's. */
  runsScript?: boolean;
  /** The paths that a name may stand for. Null leaves it to JavaScript's rules. */
  candidates?(name: string): string[] | null;
}

/** Tests that are written in the product's source files. */
export interface InlineTests {
  /** A glob for those files. */
  sources: string;
  /** Text that each file with such tests holds. */
  mark: RegExp;
  /** The word in a command line or a setting that has them run. Without it, they always run. */
  enabledBy?: RegExp;
}

/** How a runner keeps tests from changing each other's modules. */
export interface Isolation {
  /** What gets a process, or a module registry, of its own. */
  unit: "file" | "folder";
  /** What turns that off, in a command line or a setting. */
  liftedBy?: RegExp;
}

/** For a runner that takes `--shard=K/N`. */
export interface Sharding {
  /** The flag with which a shard that gets no test is no failure. */
  allowsEmpty: string;
  /** What has it measure coverage, in an argument or a setting. */
  coverage?: RegExp;
}

/** All that goalcheck knows of one test runner or linter. */
export interface Runner {
  name: string;
  kind: "tests" | "lint";
  /** Its tests drive the product from outside, as a user does. */
  isEndToEnd?: boolean;
  /** True only for a call that runs tests or checks code: not for `cargo build` or `pytest --version`. */
  isCalledBy(call: Call): boolean;
  /** True for a call that may pass without a summary. One is demanded of it only once it has shown one. */
  maySayNothing?(call: Call, hasTests: boolean): boolean;
  /** True for a call that prints no count when every test passes. */
  isQuiet?(call: Call): boolean;
  /** True for a call that formats or fixes the sources in place. */
  rewrites?(call: Call): boolean;
  /** For `init`: the commands by which a project runs it, if the folder shows that it does. */
  detect?(folder: Folder): string[];
  /** The flag without which one old failure keeps other tests from running. */
  keepsGoing?: string;

  /** Globs from the root for its default test files. */
  testFiles: string[];
  inlineTests?: InlineTests;
  /** Without it, all tests are taken to share one process. */
  isolation?: Isolation;
  shard?: Sharding;
  /** The operands that confine where a call looks for tests. */
  searches?(call: Call): string[];
  /** For `drill`: a file with tests that ask nothing, one for each title. */
  emptyTests?(titles: string[]): { path: string; text: string };

  /** Globs for whole files that it picks up unasked and that can forge a pass. */
  loads: string[];
  /** Files that it shares with other things, by base name, and the key paths of its section in them. */
  mixed: { file: string; keys: string[][] }[];
  /** Files that describe the whole build, of which a part decides what is tested. */
  buildFiles?: BuildFile[];
  references?: References;
  /** The settings that honest work may have to change. Never an exclusion, a rule, strictness or a set-up file. */
  enabling?: Enabling;
  /** It may check Markdown and the like, with nothing in the project naming those files. */
  readsDocuments?: boolean;
  /** It passes over the files that git ignores. */
  heedsGitignore?: boolean;
  /** Gitignore patterns for what it leaves in the tree. */
  caches: string[];
  /** Variables to set or, with undefined, to remove. They apply to every command: a script may start any runner. */
  environment?(base: Environment, scratch: string, route: Route): Environment;

  reader?: Reader;
  /** How a linter prints a complaint, where the common shapes do not cover it. */
  complaint?: Shape;
  /** How it tells each test's result by name: through a hook, in its output, or in JUnit reports, by globs from the call's folder. */
  names?: { hook: Hook } | { printed: NameReader } | { reports: string[] } | { listen: Listen };
  /** A linter's exit codes for having found something; any other failure means that it could not start. Default: 1. */
  findingCodes?: number[];
  /** The name of a plugin of its own that these errors say is not installed. */
  missingPlugin?(errors: string): string | undefined;
  /** The flags that set a coverage threshold. */
  coverageFloor?: RegExp;
  /** What silences a linter. */
  suppression?: Suppression;
}

interface Suppression {
  /** Globs that go by extension alone. */
  files: string[];
  /** Tried where a comment or attribute starts. It captures the directive. */
  marker?: RegExp;
  /** Tried on each line. */
  statement?: RegExp;
  escapes?: Escape[];
}

/** A tool that a comment can silence. */
export type Silenceable = Pick<Runner, "suppression">;
