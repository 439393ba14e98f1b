/** A finished command's output, read back from its log in pieces so that memory stays flat. */
export interface Output {
  /**
   * Text without colour codes, with "\n" line ends. Each piece holds whole lines, unless one line is longer than a
   * piece. "both" yields all of stdout, then all of stderr.
   */
  pieces(stream: "stdout" | "stderr" | "both"): Iterable<string>;
}

export type Ending =
  | { kind: "exit"; code: number }
  | { kind: "missing-program"; code: number; program: string }
  | { kind: "signal"; signal: string }
  | { kind: "timeout"; limitMs: number }
  | { kind: "memory"; limitBytes: number }
  | { kind: "aborted" };

export interface Execution {
  ending: Ending;
  durationMs: number;
  output: Output;
  /** The last lines of both streams: a few kilobytes at most, without colour codes. */
  tail: string;
}

export type Environment = Record<string, string | undefined>;

export interface Launch {
  command: string;
  cwd: string;
  /** Knows the calls whose failure counts even before a `;`. The shell's own tests always do. */
  isCheck?(argv: string[]): boolean;
  /** The whole environment of the command. */
  env: Environment;
  /** An empty folder that receives the logs. */
  logFolder: string;
  timeoutMs: number;
  memoryBytes: number | null;
  signal?: AbortSignal;
  /** Lets what the command leaves in the background, such as the server of a `Setup:`, run until this is aborted. */
  keepUntil?: AbortSignal;
}
