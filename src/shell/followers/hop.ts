import type { Files } from "../../repo/files.ts";
import type { Step } from "../types.ts";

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

export interface Follower {
  programs: RegExp;
  follow(invocation: Invocation, files: Files): Hop[];
}

/** The program is an end of the route. */
export const CALL: Hop = { kind: "call" };
