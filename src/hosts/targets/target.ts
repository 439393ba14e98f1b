import type { Repository } from "../../repo/repository.ts";
import type { Entry } from "../entries/entry.ts";
import { readSettings } from "../files.ts";
import { missingProgram } from "../program.ts";
import type { Wiring } from "../wiring.ts";

/** Files are named from the repository's root, or absolutely when they lie outside it. Null stands for no file. */
export interface Edit {
  kind: "edit";
  file: string;
  before: string | null;
  after: string | null;
  /** What removing a new entry again would leave. It differs from `before` when an empty list was there, say. */
  undone?: string | null;
  makesExecutable?: boolean;
}

/** A file of the vendored copy. */
export interface Replacement {
  kind: "bytes";
  file: string;
  before: Buffer | null;
  after: Buffer | null;
}

export type Change = Edit | Replacement | { kind: "move"; file: string; to: string };

/** A file that holds, or could hold, goalcheck's entry. */
export interface Site {
  file: string;
  /** The entry's command, as the file has it now. */
  find(): string | null;
  install(wiring: Wiring): Change[];
  remove(): Change[];
  /** Why that command would not run. */
  problem(command: string): string | null;
}

/** What `goalcheck install` can be asked to wire. */
export interface Target {
  name: string;
  /** Paths that show that a project uses it. */
  signs: string[];
  skillFile: string | null;
  /** The first is the one to install into. */
  sites(repository: Repository): Promise<[Site, ...Site[]]>;
  /** What is left for the owner to do. */
  advice: string | null;
}

export function fileSite(root: string, file: string, entry: Entry, obstacle: () => string | null = () => null): Site {
  return {
    file,
    find() {
      const text = readSettings(root, file);
      return text === null ? null : entry.find(text);
    },
    install(wiring) {
      const before = readSettings(root, file);
      const after = entry.add(before, wiring);
      const isNew = before !== null && entry.find(before) === null;
      return [{ kind: "edit", file, before, after, undone: isNew ? entry.remove(after) : undefined }];
    },
    remove() {
      const before = readSettings(root, file);
      if (before === null || entry.find(before) === null) return [];
      return [{ kind: "edit", file, before, after: entry.remove(before) }];
    },
    problem: (command) => obstacle() ?? missingProgram(root, command),
  };
}
