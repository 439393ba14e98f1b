import { currentHeads } from "../repo/refs.ts";
import { openRepository, type Repository } from "../repo/repository.ts";
import type { Progress } from "../report/views.ts";
import { learnSecretsOf } from "../run/secrets.ts";
import type { Environment } from "../run/types.ts";
import { openStore, type Store } from "../state/store.ts";
import type { runGoal } from "./runs/run-goal.ts";

/** What every command of the API takes. */
export interface CommonOptions {
  /** Where to start looking for the repository and the goal. The default is the working folder. */
  cwd?: string;
  /** A goal's file or folder, from `cwd`. */
  goal?: string;
  /** How many commands may run side by side. The default is 1. */
  jobs?: number;
  /** Ends whatever is running. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (event: Progress) => void;
}

/** The files that are judged: the work tree itself, or a throwaway copy of some state of it. */
export interface Site {
  repository: Repository;
  /** The commits whose history those files hold. */
  heads: string[];
  adapt(env: Environment): Environment;
  /** Makes the absolute paths in a command lead to these files. */
  repoint(command: string): string;
  /** The file whose content counts for this one, which a copy may have rewritten to lead into itself. */
  originalOf(file: string): string;
  /** A copy leaves no trace in the state folder. */
  isCopy: boolean;
}

/** What is different in a job of a CI matrix. */
export interface Matrix {
  /** From the root. They are no change to the tree. */
  evidenceFiles: Set<string>;
  runGoal: typeof runGoal;
}

/** One call of one command. */
export interface Session {
  cwd: string;
  /** The user's repository. History is always asked of this one. */
  repository: Repository;
  site: Site;
  store: Store;
  openedMs: number;
  jobs: number;
  /** An earlier run of tests or of a linter may stand for a new one: see `reusing`. */
  mayReuse: boolean;
  /** The search for locks may be noted in the state folder. A command that promises to leave no trace must not. */
  keepsSearches?: boolean;
  matrix?: Matrix;
  signal: AbortSignal | undefined;
  /** Shows that something is under way for as long as it takes. */
  during<T>(label: string, work: () => Promise<T>): Promise<T>;
}

const same = <T>(value: T): T => value;

export function openSession({ cwd = process.cwd(), jobs = 1, signal, onProgress }: CommonOptions): Session {
  const repository = openRepository(cwd);
  learnSecretsOf(repository.root);
  let steps = 0;
  return {
    cwd,
    repository,
    site: { repository, heads: currentHeads(repository), adapt: same, repoint: same, originalOf: same, isCopy: false },
    store: openStore(repository),
    openedMs: Date.now(),
    jobs,
    mayReuse: false,
    signal,
    async during<T>(label: string, work: () => Promise<T>): Promise<T> {
      const key = String(steps++);
      onProgress?.({ kind: "start", key, label });
      try {
        return await work();
      } finally {
        onProgress?.({ kind: "end", key });
      }
    },
  };
}

export interface ReuseOptions {
  /** Run every command, even one whose result is known. */
  fresh?: boolean;
}

/** The same session, taking earlier runs for new ones. A base is given in CI, where nothing is taken on trust. */
export function reusing(session: Session, { fresh, base }: ReuseOptions & { base?: string }): Session {
  return { ...session, mayReuse: !fresh && base === undefined };
}

/** The same session, judging a throwaway copy in place of the work tree. */
export function inCopy(
  session: Session,
  copy: Pick<Site, "adapt" | "repoint" | "originalOf"> & { root: string },
  heads = session.site.heads,
): Session {
  const outer = session.site;
  const site: Site = {
    repository: openRepository(copy.root),
    heads,
    adapt: (env) => copy.adapt(outer.adapt(env)),
    repoint: (command) => copy.repoint(outer.repoint(command)),
    originalOf: (file) => outer.originalOf(copy.originalOf(file)),
    isCopy: true,
  };
  return { ...session, site };
}
