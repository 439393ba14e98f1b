/** One top-level piece of a task tool's file: a task, a variable, a setting. */
export interface Entry {
  /** The tasks that it defines. An entry with none bears on every task. */
  names: string[];
  /** The tasks that run with it. */
  needs: string[];
  /** Its steps, to which honest work may add. */
  lines: string[];
  /** All else in it that counts, without comments. */
  frame: string;
  /** What `write` puts back. */
  text: string;
}

/** How a task tool's file is taken apart, so that the entries on a check's way are guarded and the others free. */
export interface TaskFile {
  /** Names the format in a lock. */
  id: string;
  /** Null when the text is unreadable. */
  read(text: string): Entry[] | null;
  write(entries: Entry[]): string;
  /** The shell command in a line. One that only builds or installs may be added to a task. */
  commandIn?(line: string): string;
  /** Whether any other line may be added, or may take the place of a frozen one. */
  admits?(line: string, frozen?: string): boolean;
  /** A task may come to need any other. Without this, only one whose lines are all admitted. */
  admitsAnyNeed?: true;
}

export function sharedEntry(frame: string, text: string): Entry {
  return { names: [], needs: [], lines: [], frame, text };
}

export function joinTexts(entries: Entry[]): string {
  return entries.map(({ text }) => (text.endsWith("\n") ? text : `${text}\n`)).join("");
}
