export type Payload = Record<string, unknown>;

/**
 * Why the host calls. One command serves them all: a session starts, or its agent stops, to end its work, to show a
 * plan, to wait for work in the background, or because it was interrupted.
 */
export type Occasion = "start" | "stop" | "plan" | "wait" | "abort";

/** What a host's payload says about one call of the hook. */
export interface StopFacts {
  occasion: Occasion;
  /** What runs in the background, where the host says so: each command, or null for work of another kind. */
  background?: (string | null)[];
  /** Where the payload says the work is; may be empty. */
  folders: string[];
  session: string | null;
  wasBlocked: boolean;
  /** Equal for two calls about one stop, different for different stops; null when the payload cannot tell. */
  id: string | null;
}

/** How a host talks to its stop hook. Replies are objects to print, one to a line. */
export interface Protocol {
  /** The host's own limit for a hook that sets none. */
  defaultTimeoutMs: number;
  recognises(payload: Payload): boolean;
  read(payload: Payload): StopFacts;
  block(reason: string): object[];
  allow(message: string | null): object[];
  /** Puts text before the model as its session starts. */
  brief(text: string): object[];
}

/** Where a host's project settings list its stop hooks. */
export interface HookSettings {
  file: string;
  /** The keys that lead to the list. */
  keys: string[];
  /** Those of the hooks that run when a session starts, where the host has any. */
  startKeys?: string[];
  /** Whether each item of the list is a group, `{ "hooks": [...] }`. */
  isGrouped: boolean;
  /** What the top of the file must also hold. */
  required?: Record<string, number>;
  /** True for a host that skips the whole file when it holds a comment. */
  refusesComments?: boolean;
  /** What follows the command: the one for a POSIX shell, and the one for any. */
  suffixes?: { posix: string; any: string };
  /** On Windows it runs hooks in Git Bash, or takes another command from a field. Otherwise one command serves all. */
  onWindows?: "bash" | { key: string };
  /** The field of a hook that holds its time-out, and that field's unit. */
  timeout: { key: string; unitMs: number };
  /** A hook's other fields. */
  hook(command: string): Record<string, unknown>;
  /** Those that only the stop hook has. */
  stopFields?: Record<string, unknown>;
}

/** A setting that turns hooks off. Of the files, the first that has the setting rules. */
export interface OffSwitch {
  files: string[];
  keys: string[];
  isOff(value: unknown): boolean;
}

/** A program that runs a coding agent. */
export interface AgentHost {
  name: string;
  protocol: Protocol;
  settings: HookSettings;
  offSwitches: OffSwitch[];
  skillFolder: ".claude/skills" | ".agents/skills" | ".qwen/skills";
  /** Paths that show that a project uses this host. */
  signs: string[];
  /** What the owner has to do before the host runs a project's hook. */
  approval: string;
}
