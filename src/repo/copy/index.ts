import { mkdirSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { errorCode } from "../../errors.ts";
import type { Environment } from "../../run/types.ts";
import type { Repository } from "../repository.ts";
import { CannotCopy } from "./cannot-copy.ts";
import { createEditor, type Editor } from "./edits.ts";
import { statEntry } from "./entries.ts";
import { adaptEnvironment, outsideEnvironments } from "./environment.ts";
import type { Selection } from "./folders.ts";
import { findLeaks } from "./leaks.ts";
import { movesFor } from "./moves.ts";
import { counterpart, type Places, placesOf } from "./places.ts";
import type { Plan } from "./plan.ts";
import { installSiteCustomize } from "./python.ts";
import { repoint } from "./repoint.ts";
import { openShelf } from "./shelf.ts";
import { claimFirst, slotPrefix } from "./slots.ts";
import { addEnvironment, discard, marksOf, update } from "./update.ts";
import { labelSlot, prune } from "./upkeep.ts";

export { CannotCopy } from "./cannot-copy.ts";
export type { FileContent } from "./edits.ts";

export interface CopyOptions {
  ignored: Selection;
  signal?: AbortSignal;
}

export interface Copy extends Editor {
  root: string;
  /** Brings the whole copy, ignored files included, back to what the work tree holds. */
  restore(): Promise<void>;
  /** Makes editable installs, PATH, PYTHONPATH, NODE_PATH, VIRTUAL_ENV and the like point into the copy. */
  adapt(env: Environment): Environment;
  /** Makes the absolute paths in a command point into the copy. */
  repoint(command: string): string;
  /** The real file, for one of the copy that differs from it only by pointing into the copy. Any other stays. */
  originalOf(file: string): string;
  /** Of these files, those that runs in this copy have loaded from the real tree. Ask before `restore`. */
  leaks(paths: string[]): string[];
}

/** The copies that this process has lent, by their root, with the work tree that they go back to. */
const lent = new Map<string, { places: Places; origin: string }>();

/**
 * Lends a copy of the work tree, which is a git repository of its own. It is kept for the next use. Throws
 * `CannotCopy` when no copy can be made that leaves the owner's files safe.
 */
export async function withCopy<T>(
  { root }: Repository,
  options: CopyOptions,
  use: (copy: Copy) => Promise<T>,
): Promise<T> {
  const outer = lent.get(root);
  const origin = outer?.origin ?? root;
  const slot = claimFirst(outer?.places.slot ?? join(openShelf(root), slotPrefix(root)));
  const places = placesOf(root, slot.folder, outer?.places.mirror ?? parse(root).root);

  async function refresh(): Promise<Plan> {
    const plan = await updateOrRemake(places, options.ignored, options.signal);
    const copied = [...plan.files.values()].reduce((sum, { room }) => sum + room, 0);
    labelSlot(slot.folder, origin, copied);
    return plan;
  }

  lent.set(places.copy, { places, origin });
  try {
    return await use(openCopy(await refresh(), refresh));
  } finally {
    lent.delete(places.copy);
    slot.release();
    if (!outer) prune(dirname(slot.folder));
  }
}

function openCopy(first: Plan, refresh: () => Promise<Plan>): Copy {
  let plan = first;
  const { places } = plan;
  return {
    root: places.copy,
    ...createEditor(() => plan),
    async restore(): Promise<void> {
      plan = await refresh();
    },
    adapt(env: Environment): Environment {
      for (const folder of outsideEnvironments(env, places)) addEnvironment(folder, plan);
      return adaptEnvironment(env, movesFor(plan, env), places);
    },
    repoint: (command) => repoint(command, plan.moves),
    originalOf: (file) => originalOf(file, plan),
    leaks: (paths) => findLeaks(paths, plan),
  };
}

/** A command may have left the copy in any state, so one that cannot be updated is made anew. */
async function updateOrRemake(places: Places, selection: Selection, signal?: AbortSignal): Promise<Plan> {
  for (let isLastTry = false; ; isLastTry = true) {
    try {
      mkdirSync(places.slot, { recursive: true });
      if (isLastTry) discard(places);
      const plan = await update(places, selection, signal);
      installSiteCustomize(places);
      return plan;
    } catch (error) {
      if (!(error instanceof Error && errorCode(error) && "syscall" in error)) throw error;
      if (!isLastTry) continue;
      const cause = `The work tree could not be copied to ${places.slot}: ${error.message}`;
      throw new CannotCopy(cause, "Remove that folder and free some space, or point XDG_CACHE_HOME at another disk.");
    }
  }
}

function originalOf(file: string, { places, record }: Plan): string {
  const real = places.real + file.slice(places.copy.length);
  if (!record.rewritten.includes(real) || counterpart(real, places) !== file) return file;
  return (statEntry(file)?.ctimeMs ?? Infinity) <= statSync(marksOf(places).copy).mtimeMs ? real : file;
}
