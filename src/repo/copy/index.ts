import { basename, join } from "node:path";
import { errorCode } from "../../errors.ts";
import type { Environment } from "../../run/types.ts";
import type { Repository } from "../repository.ts";
import { removeTree, withScratch } from "../scratch.ts";
import { CannotCopy } from "./cannot-copy.ts";
import { createEditor, type Editor } from "./edits.ts";
import { createAdapter } from "./environment.ts";
import { findLeaks } from "./leaks.ts";
import type { Places } from "./places.ts";
import { type CopyOptions, copyTree } from "./tree.ts";

export { CannotCopy } from "./cannot-copy.ts";
export type { FileContent } from "./edits.ts";

export interface Copy extends Editor {
  root: string;
  /** Brings the whole copy, ignored files included, back to what the work tree holds. */
  restore(): Promise<void>;
  /** Makes editable installs, PATH, PYTHONPATH, NODE_PATH, VIRTUAL_ENV and the like point into the copy. */
  adapt(env: Environment): Environment;
  /** Of these files, those that runs in this copy have loaded from the real tree, or would. */
  leaks(paths: string[]): string[];
}

/** Lends a throwaway copy of the work tree, which is a git repository of its own. */
export function withCopy<T>(repository: Repository, options: CopyOptions, use: (copy: Copy) => Promise<T>): Promise<T> {
  async function lend(scratch: string): Promise<T> {
    const root = join(scratch, "tree", basename(repository.root) || "root");
    const places: Places = { real: repository.root, copy: root, scratch };
    const fill = () =>
      copyTree(repository, places, options).catch((error: unknown) => {
        throw explain(error, scratch);
      });
    const survey = await fill();
    return use({
      root,
      async restore(): Promise<void> {
        removeTree(root);
        await fill();
      },
      ...createEditor(places),
      adapt: createAdapter(places),
      leaks: (paths) => findLeaks(paths, places, survey),
    });
  }

  // A copy is large enough to deserve a watchdog from the start.
  return withScratch(lend, 0);
}

function explain(error: unknown, scratch: string): unknown {
  if (!(error instanceof Error && errorCode(error) && "syscall" in error)) return error;
  const cause = `The repository could not be copied to ${scratch}: ${error.message}`;
  return new CannotCopy(cause, "Free some space there, or point TMPDIR at another disk.");
}
