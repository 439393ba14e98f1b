export type Payload = Record<string, unknown>;

/** What a host's payload says about one attempt of its agent to stop. */
export interface StopFacts {
  /** Where the payload says the work is; may be empty. */
  folders: string[];
  session: string | null;
  wasBlocked: boolean;
  /** Equal for two calls about one stop, different for different stops; null when the payload cannot tell. */
  id: string | null;
  /** The person interrupted, or the host failed: never block that. */
  isAborted: boolean;
}

/** How a host talks to its stop hook. Replies are objects to print, one to a line. */
export interface Protocol {
  /** The host's own limit for a hook that sets none. */
  defaultTimeoutMs: number;
  recognises(payload: Payload): boolean;
  read(payload: Payload): StopFacts;
  block(reason: string): object[];
  allow(message: string | null): object[];
}

/** Where a host's project settings list its stop hooks. */
export interface HookSettings {
  file: string;
  /** The keys that lead to the list. */
  keys: string[];
  /** Whether each item of the list is a group, `{ "hooks": [...] }`. */
  isGrouped: boolean;
  /** What the top of the file must also hold. */
  required?: Record<string, number>;
  /** True for a host that skips the whole file when it holds a comment. */
  refusesComments?: boolean;
  /** What follows the command. */
  suffix?: string;
  hook(command: string, timeoutSeconds: number): Record<string, unknown>;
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
  skillFolder: ".claude/skills" | ".agents/skills";
  /** Paths that show that a project uses this host. */
  signs: string[];
  /** What the owner has to do before the host runs a project's hook. */
  approval: string;
}
