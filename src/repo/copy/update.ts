import { existsSync, renameSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { removeTree } from "../scratch.ts";
import { copyFiles, type Transfer } from "./bulk.ts";
import { changedSince, setMark } from "./changes.ts";
import { listEntries, makeWay, realPathOf, statEntry } from "./entries.ts";
import { clearLeftovers, hasOwnCargoTarget, outsideEnvironments } from "./environment.ts";
import type { Selection } from "./folders.ts";
import { copyGitFolder } from "./git-folder.ts";
import { openIgnored } from "./ignored.ts";
import { movesFor } from "./moves.ts";
import { counterpart, isWithin, type Places, withFoldersAbove } from "./places.ts";
import { type Plan, planTree } from "./plan.ts";
import { type CopyRecord, compact, emptyRecord, readRecord, writeRecord } from "./record.ts";
import { checkRoom } from "./room.ts";
import { linkSurroundings } from "./surroundings.ts";
import { keepFolderTimes, outdateKeptBuilds, transfer } from "./transfer.ts";

/** Another file system may be another machine's, with a clock of its own. */
const FOREIGN_CLOCK_SLACK_S = 60;

/** The marks: when the real files were last looked at, and when the copy was last whole. */
export const marksOf = ({ slot }: Places): { real: string; copy: string } => ({
  real: join(slot, "real.mark"),
  copy: join(slot, "copy.mark"),
});

/**
 * Makes the copy hold what the work tree holds, by copying what has changed on either side since the last time. The
 * marks move last, so an update that is killed is simply made again.
 */
export async function update(places: Places, selection: Selection, signal?: AbortSignal): Promise<Plan> {
  signal?.throwIfAborted();
  const marks = marksOf(places);
  const isSound = Object.values(marks).every((mark) => (statEntry(mark)?.mtimeMs ?? Infinity) <= Date.now() + 1000);
  const last = isSound ? readRecord(places.slot) : null;
  if (!last) discard(places);
  const started = `${marks.real}.next`;
  await setMark(started);

  const plan = await openPlan(places, selection, last ?? emptyRecord());
  const { record } = plan;
  record.environments = [...record.environments.filter(existsSync), ...outsideEnvironments(process.env, places)];
  for (const tree of [places.real, ...record.environments]) planTree(tree, plan);
  checkRoom(plan);
  plan.moves = movesFor(plan, process.env);
  const copyOne = (file: Transfer): void => transfer(file, plan);
  await copyFiles([...plan.files.values()], { names: [...plan.moves.keys()], copyOne, signal });
  if (last?.keepsBuilds || hasOwnCargoTarget(places)) outdateKeptBuilds(plan);

  linkSurroundings(record.trees, places);
  await copyGitFolders(plan);
  keepFolderTimes(plan);
  clearLeftovers(places);
  writeRecord(places.slot, record);
  if (record.trees.some((tree) => statEntry(tree)?.dev !== statSync(places.slot).dev)) setBack(started);
  renameSync(started, marks.real);
  await setMark(marks.copy);
  return plan;
}

/** Copies a virtual environment that only came to light when a command was about to run. */
export function addEnvironment(folder: string, current: Plan): void {
  const plan: Plan = { ...current, watched: [], files: new Map(), visited: [] };
  const { record, places } = plan;
  if (record.trees.some((tree) => isWithin(tree, folder))) return;
  planTree(folder, plan);
  checkRoom(plan);
  plan.moves = movesFor(plan, process.env);
  current.moves = plan.moves;
  for (const file of plan.files.values()) transfer(file, plan);
  linkSurroundings(record.trees, places);
  record.environments.push(folder);
  writeRecord(places.slot, record);
}

/** Empties the slot. The record goes first, so that what is left of a removal is never taken for a copy. */
export function discard({ slot }: Places): void {
  removeTree(join(slot, "record.json"));
  for (const { name } of listEntries(slot)) if (name !== "label.json") removeTree(join(slot, name));
}

async function openPlan(places: Places, selection: Selection, last: CopyRecord): Promise<Plan> {
  const marks = marksOf(places);
  const toCopy = (path: string): string => counterpart(path, places);
  for (const tree of last.trees) makeWay(places.slot, dirname(toCopy(tree)));
  const [inReal, inCopy] = await Promise.all([
    changedSince(marks.real, last.trees),
    changedSince(marks.copy, last.trees.map(toCopy)),
  ]);

  const outdated = new Set([...inCopy, ...[...inReal, ...last.outwardLinks].map(toCopy)]);
  const onTheWay = withFoldersAbove(outdated);
  // Which files are ignored can change without a trace in the folder that holds them.
  const chosen = JSON.stringify([selection, places.shared]);
  const isNewSelection = last.selection !== chosen || selection === "dependencies";
  return {
    places,
    selection,
    ignored: openIgnored(places.real),
    record: { ...last, selection: chosen, trees: [], outwardLinks: [] },
    watched: last.trees,
    isOutdated: (path) => outdated.has(path) || (isNewSelection && statEntry(path)?.isSymbolicLink() === true),
    holdsChanges: (folder) => isNewSelection || onTheWay.has(folder),
    moves: new Map(),
    files: new Map(),
    visited: [],
  };
}

async function copyGitFolders({ record, places, moves }: Plan): Promise<void> {
  const isCopied = (root: string): boolean =>
    record.trees.some((tree) => isWithin(tree, root)) && isOwnFolder(counterpart(root, places));
  compact(record);
  record.repositories = record.repositories.filter(isCopied);
  for (const root of record.repositories) await copyGitFolder(root, counterpart(root, places), moves);
}

function isOwnFolder(path: string): boolean {
  return realPathOf(path) === path;
}

function setBack(mark: string): void {
  const time = statSync(mark).mtimeMs / 1000 - FOREIGN_CLOCK_SLACK_S;
  utimesSync(mark, time, time);
}
