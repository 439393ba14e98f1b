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

/** A package script or make target on the way, whether or not it exists yet: its absence matters too. */
export interface Step {
  kind: "package-script" | "make-target";
  /** The package.json or makefile, from the repository's root. */
  file: string;
  name: string;
  exists: boolean;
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
