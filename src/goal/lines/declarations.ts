import { parseShell } from "../../shell/parse.ts";
import { allCommands, argvOf } from "../../shell/syntax.ts";
import { anyOf, pattern } from "../languages/index.ts";
import { maskCode, splitProse } from "../markdown/spans.ts";
import type { Origin, Part } from "../part.ts";
import { allFromRoot, type PathList, readPaths } from "./paths.ts";

const FAILS_ON_CHANGE = /^--(?:exit-code|quiet)$/;
const LISTS_CHANGES = /^--(?:stat|name-only|name-status|numstat|shortstat)$/;
const NO_CHANGE = pattern(`^(?:(?:is|prints|shows|returns) )?\`?${anyOf("nothing")}`);
const EXPECTS_CHANGE = /^(?:exits?|c[óo]digo)?(?: code| with)? ?`?[1-9]|^fails|non-?zero/i;
const ONLY = pattern(`^${anyOf("only")}:? ?`);
const DO_NOT_TOUCH = pattern(`^${anyOf("doNotTouch")}:? ?`);
const ONLY_TOUCH = pattern(`^${anyOf("onlyTouch")}:? ?`);

/** Run as they stand, the `git diff` criteria pass once the change is staged; so they declare paths instead. */
export function readGitDiff(command: string, expectation: string, origin: Origin): Part | null {
  const args = gitDiffArguments(command);
  const flags = args.filter((arg) => /^-./.test(arg) && arg !== "--");
  if (args.length === 0 || !flags.every((flag) => FAILS_ON_CHANGE.test(flag) || LISTS_CHANGES.test(flag))) return null;
  const written = args.includes("--")
    ? args.slice(args.indexOf("--") + 1)
    : args.filter((arg) => /\/$|\w\.[a-z]+$/.test(arg));
  const paths = allFromRoot(
    written.map((path) => path.replace(/^:(?:!|\^)/, "!")),
    origin.folder,
  );

  if (ONLY.test(expectation) && written.length === 0)
    return toOnly(readPaths(expectation.replace(ONLY, ""), false), origin);
  const isSilent = flags.some((flag) => FAILS_ON_CHANGE.test(flag))
    ? !EXPECTS_CHANGE.test(expectation)
    : NO_CHANGE.test(expectation);
  return isSilent && paths.length > 0 && paths.length === written.length ? { frozen: paths } : null;
}

/** Empty unless the command is one plain `git diff`, perhaps with its exit code echoed. */
function gitDiffArguments(command: string): string[] {
  if (!command.startsWith("git ")) return [];
  const { pipelines, state } = parseShell(command);
  const [diff, ...rest] = allCommands(pipelines);
  const isAlone =
    rest.length === 0 || (pipelines[0]?.terminator === ";" && rest.flatMap(argvOf).join(" ") === "echo $?");
  const [, verb, ...args] = argvOf(diff).filter((word) => word !== "--no-pager");
  return state === "whole" && isAlone && verb === "diff" ? args : [];
}

/** Reads "não mexer em: …" and "only change …". `isWhole` says that the sentence holds nothing else. */
export function readScopeSentence(text: string, origin: Origin): { part: Part; isWhole: boolean } | null {
  const part: Part = {};
  let isWhole = true;
  for (const clause of splitProse(text, /; /g)) {
    const lead = DO_NOT_TOUCH.exec(maskCode(clause)) ?? ONLY_TOUCH.exec(maskCode(clause));
    const list = readPaths(lead ? clause.slice(lead[0].length) : "", false);
    const frozen = DO_NOT_TOUCH.test(clause) ? allFromRoot(list.paths, origin.folder) : [];
    const only = ONLY_TOUCH.test(clause) ? toOnly(list, origin)?.only : undefined;
    if (frozen.length > 0) part.frozen = [...(part.frozen ?? []), ...frozen];
    if (only) part.only = only;
    // Unless the goal has a folder of its own, "this folder" takes in everything, and a person has to judge.
    const isUnbounded = list.namesOwnFolder && origin.home === origin.folder;
    isWhole &&=
      (only !== undefined && !isUnbounded) || (list.isPure && frozen.length > 0 && frozen.length === list.paths.length);
  }
  return part.frozen || part.only ? { part, isWhole } : null;
}

/** A scope that was read in part would refuse honest work, so it is read whole or not at all. */
function toOnly({ paths, isPure, namesOwnFolder }: PathList, { folder, home }: Origin): Part | null {
  const only = [...allFromRoot(paths, folder), ...(namesOwnFolder ? [home === "." ? home : `${home}/`] : [])];
  return isPure && only.length > 0 ? { only } : null;
}
