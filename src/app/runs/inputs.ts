import { createHash } from "node:crypto";
import { join, sep } from "node:path";
import { sha256 } from "../../repo/digest.ts";
import { ignoreMatcher } from "../../repo/patterns.ts";
import { readIfThere } from "../../repo/read.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { type Listing, listStamps } from "../../repo/stamps.ts";
import type { Fingerprint } from "../../state/history.ts";
import { AGENT_LOCAL_FILES } from "../../tools/agent-files.ts";
import { INERT_AMONG_PACKAGES, INERT_NAMES, PACKAGE_FOLDERS } from "../../tools/dependence.ts";

/** Beyond these, a file that a command has written again counts as changed. */
const MOST_COMPARED = { files: 5000, bytes: 4 * 2 ** 20 };
const TICK = /\[[xX]\]/g;

/** Where the files lie that some runs can depend on. */
export interface Reach {
  root: string;
  outside: string[];
  /** From the root: a goal's own files, which change while the work does not. */
  isAside(path: string): boolean;
  /** From the root: those of them that count all the same, but for their ticks. */
  isRead(path: string): boolean;
}

export interface Inputs extends Listing {
  /** Of the files that `isRead` names. */
  texts: string[];
}

/** The files within reach as they stand. `recent` are those written since `sinceMs`. Null when there are too many. */
export function listInputs({ root, outside, isAside, isRead }: Reach, sinceMs: number): Inputs | null {
  const isHostFile = ignoreMatcher(AGENT_LOCAL_FILES);
  const texts: string[] = [];
  function isLeftOut(file: string, name: string, isFolder: boolean): boolean {
    if (INERT_NAMES.has(name)) return true;
    if (isInstalled(file)) return INERT_AMONG_PACKAGES.has(name) && file.endsWith(`node_modules${sep}${name}`);
    const path = fromRoot(root, file);
    if (path === null) return false;
    if (isFolder || !isAside(path)) return isHostFile(path);
    if (isRead(path)) texts.push(sha256(`${path}\0${readIfThere(file)?.toString().replace(TICK, "[ ]")}`));
    return true;
  }
  const listing = listStamps([root, ...outside], { isLeftOut, recentSinceMs: sinceMs });
  return listing && { ...listing, texts };
}

const INSIDE_PACKAGES = PACKAGE_FOLDERS.map((name) => sep + name + sep);

export function isInstalled(file: string): boolean {
  return INSIDE_PACKAGES.some((part) => file.includes(part));
}

/** Null for a file outside. */
export function fromRoot(root: string, file: string): string | null {
  return file.startsWith(join(root, sep)) ? file.slice(join(root, sep).length).replaceAll(sep, "/") : null;
}

/** A build writes the same files each time, so those that were written during the run are known by what they hold. */
export function fingerprintOf(inputs: Inputs): Fingerprint {
  const compared = inputs.recent.slice(0, MOST_COMPARED.files);
  const contents = Object.fromEntries(compared.map((file) => [file, contentOf(file, inputs)]));
  return { contents, rest: digestBesides(inputs, contents) };
}

export function matches(inputs: Inputs, { contents, rest }: Fingerprint): boolean {
  return (
    digestBesides(inputs, contents) === rest &&
    Object.entries(contents).every(([file, content]) => contentOf(file, inputs) === content)
  );
}

function contentOf(file: string, { stamps }: Inputs): string {
  const stats = lstatIfThere(file);
  const bytes = stats?.isFile() && stats.size <= MOST_COMPARED.bytes ? readIfThere(file) : null;
  return bytes ? `${stats?.mode}:${sha256(bytes)}` : (stamps.get(file) ?? "");
}

function digestBesides({ stamps, texts }: Inputs, contents: Fingerprint["contents"]): string {
  const hash = createHash("sha256").update(texts.join());
  const known = new Set(Object.keys(contents));
  for (const [file, stamp] of stamps) hash.update(`${file}\0${known.has(file) ? "" : stamp}\0`);
  return hash.digest("hex");
}
