import type { Environment } from "../run/types.ts";
import type { Call, Route } from "../shell/types.ts";
import type { Rule } from "./summary/rules.ts";
import type { Tally } from "./summary/tally.ts";

export interface Reader {
  /** Output with none of these in it is not this runner's, and is not read for it. */
  cues: string[];
  /** The rules that read one command's output into the tally. They may share state. */
  rules(tally: Tally): Rule[];
}

/** What goalcheck knows of one test runner or linter. */
export interface Runner {
  name: string;
  kind: "tests" | "lint";
  /** True only for a call that runs tests or checks code: not for `cargo build` or `pytest --version`. */
  isCalledBy(call: Call): boolean;
  /** Globs from the root for its default test files. */
  testFiles: string[];
  /** Globs for whole files that it picks up unasked and that can forge a pass. */
  loads: string[];
  /** Files that it shares with other things, by base name, and the key paths in them that bear on it. */
  mixed: { file: string; keys: string[][] }[];
  /** Gitignore patterns for what it leaves in the tree. */
  caches: string[];
  /** What silences a linter. `files` go by extension alone. The marker is tried where a comment or attribute starts, and captures the directive. The statement is tried on each line. */
  suppression?: { files: string[]; marker?: RegExp; statement?: RegExp };
  /** It passes over the files that git ignores. */
  heedsGitignore?: boolean;
  /** True for a call that formats or fixes the sources in place. */
  rewrites?(call: Call): boolean;
  reader?: Reader;
  /** Variables to set or, with undefined, to remove. They apply to every command: a script may start any runner. */
  environment?(base: Environment, scratch: string, route: Route): Environment;
}

/** A tool that a comment can silence. */
export type Silenceable = Pick<Runner, "suppression">;
