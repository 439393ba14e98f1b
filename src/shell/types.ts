/** One program that a command starts, with launchers (npx, `python -m`, `uv run`, env, timeout, …) taken off. */
export interface Call {
  /** The base name: "pytest" for `.venv/bin/python -m pytest`. */
  program: string;
  args: string[];
  /** From the repository's root. */
  folder: string;
  /** The variables that the command line sets for it. */
  assigns: Record<string, string>;
  /** It runs as `python -m program`, which puts the working folder on the import path. */
  isPythonModule: boolean;
}

/** A package script, a make target or another tool's task on the way, whether or not it exists yet: its absence matters too. */
export interface Step {
  kind: "package-script" | "make-target" | "task";
  /** The file that defines it, from the repository's root. */
  file: string;
  name: string;
  exists: boolean;
  /** For a task: the key paths that bear on it in the file, and globs of files that do so as a whole. */
  keys?: string[][];
  loads?: string[];
}

/** Everything that a command goes through, as far as reading it can tell. */
export interface Route {
  /** The programs at the ends of the route. Package managers, make and shells that were followed are not among them. */
  calls: Call[];
  steps: Step[];
  /** Existing files of the repository that are run or sourced: `./check.sh`, `python3 validate.py`, `node cli.js`. */
  scripts: string[];
  /** Every program looked up on PATH on the way, launchers included, and no shell built-ins. */
  programs: string[];
}
