import { posix } from "node:path";
import type { ChangeKind } from "../policy/findings.ts";
import { type FileId, type Identity, standsFor, withOtherRunBit } from "../repo/identity.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { Protection, StartFile } from "./schema.ts";

/** What a file should hold where that is not what the base commit has. */
export interface Expected extends StartFile {
  /** Upstream changed a test there, or a setting that bears on one of the checks. */
  movesJudge?: boolean;
  /** What a local main has there, or an upstream change that conflicts with the frozen version. */
  onMain?: { id: FileId | null };
}

/** A file that is not as it was frozen, amended or pulled. */
export interface Change {
  path: string;
  kind: ChangeKind;
  before: FileId | null;
  after: FileId | null;
  /** The scope has no quarrel with it: git ignores it, or it went back to its committed version. */
  isOutsideScope: boolean;
  isFromMain: boolean;
  /** The path of the submodule that it lies in. */
  submodule?: string;
  /** A sparse checkout has removed it. */
  isLeftOut?: boolean;
}

export interface Comparison {
  expected: Map<string, Expected>;
  protection: Protection;
  /** This is the work tree in which the goal was frozen, so the files that git ignores should be here too. */
  isHome: boolean;
  ignoresRunBit?: boolean;
}

export function changesIn(
  { differences, leftOut }: Snapshot,
  { expected, protection, isHome, ignoresRunBit }: Comparison,
): Change[] {
  const changes: Change[] = [];
  for (const path of new Set([...differences.keys(), ...expected.keys()])) {
    const difference = differences.get(path);
    const due: Expected = expected.get(path) ?? { base: null, frozen: difference?.base ?? null, also: [] };
    const now = difference ? difference.now : identityOf(due.base);
    const holds = (id: FileId | null | undefined): boolean =>
      id !== undefined &&
      (standsFor(now, id) || (ignoresRunBit === true && id !== null && standsFor(now, withOtherRunBit(id))));
    if (holds(due.frozen) || holds(due.pointer) || leftOut.has(path)) continue;
    const wasIgnored = protection.ignored.includes(path);
    if (now === null && wasIgnored && !isHome) continue;

    const isFromMain = holds(due.onMain?.id);
    const isAccepted = due.also.some(holds);
    const isOutsideScope = isFromMain || isAccepted || wasIgnored || (difference?.isIgnored ?? false);
    changes.push({ ...changeOf(path, due.frozen, now?.id ?? null), isOutsideScope, isFromMain });
  }

  // A sparse checkout may leave out what was never here, but not a protected file that was.
  for (const path of leftOut) {
    const id = versionIn(protection.frozen, path) ?? versionIn(protection.guarded, path);
    if (id) changes.push({ ...changeOf(path, id, null), isOutsideScope: true, isFromMain: false, isLeftOut: true });
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function versionIn(files: Record<string, FileId>, path: string): FileId | null {
  return Object.hasOwn(files, path) ? (files[path] ?? null) : null;
}

function identityOf(id: FileId | null): Identity | null {
  return id === null ? null : { id, aliases: [] };
}

export function changeOf(
  path: string,
  before: FileId | null,
  after: FileId | null,
): Omit<Change, "isOutsideScope" | "isFromMain"> {
  const kind = before === null ? "added" : after === null ? "removed" : "changed";
  return { path, kind, before, after };
}

/** Where each removed file has gone: to one with the same content, or else the same name. */
export function movesAmong(changes: Change[]): Map<string, string> {
  const added = changes.filter(({ kind }) => kind === "added");
  const removed = changes.filter(({ kind }) => kind === "removed");
  return new Map(
    removed.flatMap(({ path, before }) => {
      const to =
        added.find(({ after }) => after === before) ??
        added.find((one) => posix.basename(one.path) === posix.basename(path));
      return to ? [[path, to.path]] : [];
    }),
  );
}
