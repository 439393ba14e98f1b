import { accessSync, constants, readlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { homeFolder } from "../home.ts";
import { ifReachable, realPathOf, statEntry } from "./entries.ts";
import { counterpart, isWithin, type Places } from "./places.ts";

/** What a link finds here belongs to the machine, and not to the project. */
const SYSTEM =
  /^\/(?:bin|sbin|lib\w*|usr(?!\/(?:local\/)?src\/)|etc|dev|proc|sys|run|nix|gnu|snap|System|Library|private\/etc)(?:\/|$)/;
/** Such as /tmp or /var/log. */
const TOP_FOLDER = /^(?:\/private)?\/(?:tmp|var(?:\/\w+)?)$/;

export interface CopiedLink {
  /** What the link in the copy says. */
  target: string;
  isRewritten: boolean;
  /** It leaves the tree that it lies in. */
  isOutward: boolean;
  /** What has to be copied too, for the link to lead nowhere that is the owner's. */
  needs?: string;
}

/** Undefined for a link that is gone. */
export function copyOfLink(link: string, tree: string, places: Places): CopiedLink | undefined {
  const text = ifReachable(() => readlinkSync(link));
  if (text === undefined) return undefined;
  const written = resolve(dirname(link), text);
  const isOutward = !isWithin(tree, written);
  const destination = isOutward ? throughLinks(written) : written;
  const isCopied = isWithin(tree, destination) || isWithin(places.real, destination);
  const needs = !isCopied && isOwners(destination, places) ? destination : undefined;

  const target = isCopied || needs ? counterpart(destination, places) : written;
  const leadsThere = !isAbsolute(text) && resolve(dirname(counterpart(link, places)), text) === target;
  return { target: leadsThere ? text : target, isRewritten: !leadsThere && target !== text, isOutward, needs };
}

/** Whether what lies outside the work tree is packages or data that the project's commands may write to. */
export function isOwners(path: string, { real, slot, shared }: Places): boolean {
  if (SYSTEM.test(path) || TOP_FOLDER.test(path) || [slot, ...shared].some((folder) => isWithin(folder, path)))
    return false;
  if ([real, slot, homeFolder()].some((inner) => isWithin(path, inner))) return false;
  if (!takesWrites(path)) return false;
  const stats = statEntry(path);
  // A program, such as the interpreter behind a virtual environment, finds its libraries from where it really is.
  return stats?.isDirectory() || (stats?.isFile() === true && !(stats.mode & 0o111 && isInBinFolder(path)));
}

function takesWrites(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function isInBinFolder(path: string): boolean {
  return /^(?:s?bin|libexec|shims|Scripts)$/.test(basename(dirname(path)));
}

/** The work tree may be known by another name, as /tmp is on macOS. */
function throughLinks(path: string): string {
  return realPathOf(path) ?? join(realPathOf(dirname(path)) ?? dirname(path), basename(path));
}
