import type { Environment, Output } from "../../run/types.ts";
import type { Route } from "../../shell/types.ts";
import type { TestStatus } from "../results.ts";

export interface NameContext {
  route: Route;
  /** The runners known to be on the route. Only these are hooked. */
  runners: string[];
  /** The criterion's whole text. */
  text: string;
  env: Environment;
  /** The absolute work tree, or a copy of it. */
  root: string;
  cwd: string;
  /** An empty private folder for this one run. */
  scratch: string;
}

export interface RawTest {
  /** Absolute, or a label where the runner gives no file. */
  file: string;
  titles: string[];
  status: TestStatus;
  /** Tells apart the runs of one file within a process, as under several projects. */
  scope?: number;
}

/** What one process of a runner left behind. */
export interface RawRun {
  tests: RawTest[];
  unloaded: string[];
  isComplete: boolean;
}

/** Text that goes before a variable's value, and that a hook takes out again before tests start. */
export interface Addition {
  variable: string;
  prefix: string;
  /** The value of an empty variable, where the prefix will not do. */
  alone?: string;
  /** The programs that read the variable, and so need a shim when the command replaces it. */
  readers?: string[];
}

export type NameReader = (context: NameContext, output: Output) => RawRun[];

/** A way into one family of runners. */
export interface Hook {
  /** Sets up the scratch folder. With no additions, the hook cannot be used safely for this command. */
  install(context: NameContext): Addition[];
  /** For a hook that does not write events. */
  read?: NameReader;
}

/** For a runner whose own reports need more than reading. It is called before the command, and `read` after it. */
export type Listen = (context: NameContext) => { additions?: Addition[]; read(): RawRun[] };
