import type { Files } from "../../repo/files.ts";
import type { Environment } from "../../run/types.ts";
import type { Call, Step } from "../../shell/types.ts";
import type { Folder } from "../folder.ts";
import type { TaskFile } from "./files/types.ts";

/** A program about to start. */
export interface Invocation {
  /** Its base name. */
  program: string;
  args: string[];
  folder: string;
  /** Its here-document. */
  input: string | null;
}

/** Where a program leads. Without a folder, a hop stays in the program's own. */
export type Hop =
  | { kind: "call" }
  | { kind: "step"; step: Step }
  | { kind: "script"; path: string }
  | { kind: "shell-file"; path: string; args: string[] }
  | { kind: "shell"; text: string; folder?: string; parameters?: string[]; assigns?: Record<string, string> }
  | {
      kind: "program";
      words: string[];
      folder?: string;
      assigns?: Record<string, string>;
      /** Who finds the program: the shell's PATH, the launcher in an environment of its own, or `python -m`. */
      lookup: "path" | "launcher" | "python";
    };

/** What a call does, as far as its words tell. */
export type Effect =
  | "builds"
  | "installs"
  /** It never ends by itself. */
  | "serves"
  | "may-serve"
  /** It is run for what it does, so its success proves nothing. */
  | "acts"
  /** It changes a container or a database, which no copy of the tree has for itself. */
  | "changes-services"
  /** It lists what is amiss, and exits 0 whatever it lists. */
  | "lists-changes"
  /** Nothing that it finds makes it fail. */
  | "only-reports"
  | "changes-git"
  | "edits-files"
  | "deletes"
  | "publishes"
  | "runs-as-root";

/** The commands that start a project's own checking tasks. Each is absent where the project has no such task. */
export interface OwnTasks {
  tests?: string;
  lint?: string;
}

/** All that is known of a package manager, task runner, launcher or interpreter. */
export interface TaskTool {
  /** Matched against a program's base name. */
  programs: RegExp;
  /** Where a call leads. Without this, it is an end of the route. */
  follow?(invocation: Invocation, files: Files): Hop[];
  /** The project's own tasks that the arguments ask for: "build" for `pnpm -r build`. */
  tasks?(args: string[]): string[];
  /** For `init` and `guard`. A test task takes the place of all that the runners and the package's scripts offer. */
  detect?(folder: Folder): OwnTasks;
  /** For each effect, the operands that a call with it starts with. "" stands for any call. */
  verbs?: Partial<Record<Effect, string[]>>;
  /** The effects that depend on more than a verb. */
  effects?(args: string[], program: string): (Effect | false)[];
  /** The kinds of file in which its tasks are written. */
  formats?: TaskFile[];
  /** Variables to set or, with undefined, to remove, for a command that goes through it. */
  environment?(base: Environment, scratch: string): Environment;
  /** Of the variables that bring the tests' names, its tasks get only NODE_OPTIONS. */
  stripsEnvironment?: true;
  /** The call runs in something that was started from the real tree, wherever the call itself is made. */
  missesTheCopy?(call: Call): boolean;
  /** Its first operand is a script. */
  isInterpreter?: true;
  /** Its exit code is its verdict, whatever it prints. */
  isBuildTool?: true;
  /** Its operands are data: in `ls build`, "build" is no verb. */
  takesNoVerbs?: true;
}

/** The program is an end of the route. */
export const CALL: Hop = { kind: "call" };
