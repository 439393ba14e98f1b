import { posix } from "node:path";
import { parseJson } from "../../text.ts";
import { LAUNCHER, VENDOR_FOLDER } from "../../vendored.ts";
import { wiringIn } from "../wiring.ts";
import { workflowInputs, workflowText } from "./text.ts";

/** The files that a runner's clone would have. */
export interface Clone {
  has(path: string): boolean;
  read(path: string): string | null;
}

const VENDOR = "commit a copy with `goalcheck install github --vendor`";
const LOCAL_PATH = /^(?:file:|link:|git\+file:|(?=[./~]))(.*)/;

/** Why a workflow would have no goalcheck to run. One that gets it in the owner's own way has none. */
export function workflowProblem(text: string, clone: Clone): string | null {
  if (text.includes(LAUNCHER) && clone.has(LAUNCHER)) return null;
  if (text.includes("vars.GOALCHECK_PACKAGE"))
    return `it needs the variable GOALCHECK_PACKAGE, which a fork's pull request does not get; ${VENDOR}`;
  const written = new Set(linesOf(workflowText(...workflowInputs(text))));
  const bin = linesOf(text)
    .map((line) => wiringIn(line).bin)
    .find((folder) => folder && folder !== VENDOR_FOLDER);
  if (bin) return dependencyProblem(posix.join(bin, "../.."), clone);
  const isOwnWay = (line: string): boolean => line.includes("goalcheck") && !line.startsWith("#") && !written.has(line);
  return linesOf(text).some(isOwnWay) ? null : `a runner has no goalcheck, and cannot install it; ${VENDOR}`;
}

function dependencyProblem(folder: string, clone: Clone): string | null {
  const manifest = posix.join(folder, "package.json");
  const { dependencies, devDependencies } = Object(parseJson(clone.read(manifest) ?? ""));
  const source: unknown = devDependencies?.goalcheck ?? dependencies?.goalcheck;
  if (typeof source !== "string")
    return `${manifest} does not list goalcheck, so a runner cannot install it; ${VENDOR}`;
  const local = LOCAL_PATH.exec(source)?.[1];
  if (local === undefined) return null;
  const path = posix.join(folder, local);
  const isCloned = !posix.isAbsolute(local) && (clone.has(path) || clone.has(posix.join(path, "package.json")));
  return isCloned ? null : `${manifest} takes goalcheck from a path that a runner does not have; ${VENDOR}`;
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}
