import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, sep } from "node:path";
import { openRepository } from "../repo/repository.ts";
import { LAUNCHER, VENDOR_FOLDER } from "../vendored.ts";
import { isExecutable, nameOf } from "./files.ts";
import { howToGet, wiringIn } from "./wiring.ts";

const NAMES_PROGRAM_ALONE = /(?:^|[:='] )["']?goalcheck /;

/** The vendored copy, or else the nearest node_modules/.bin that holds goalcheck, from a folder up to the root. */
export function findBin(root: string, folder: string): string | null {
  const bins = [VENDOR_FOLDER];
  for (let at = folder; ; at = dirname(at)) {
    bins.push(nameOf(root, join(at, "node_modules/.bin")));
    if (at === root || at === dirname(at)) break;
  }
  return bins.find((bin) => wiringIn(`${bin}/goalcheck`).bin === bin && isInSomeCheckout(root, bin)) ?? null;
}

/** Why the goalcheck that a hook's command names would not be found. One started in a person's own way gets null. */
export function missingProgram(root: string, command: string): string | null {
  const { bin, isDirect } = wiringIn(command);
  if (bin) {
    const isFound = isDirect ? isIn(root, bin) : isInSomeCheckout(root, bin) || isOnPath();
    return isFound ? null : `${bin}/goalcheck is missing. ${howToGet(bin)}`;
  }
  if (!NAMES_PROGRAM_ALONE.test(command.trim()) || isOnPath()) return null;
  return "goalcheck is not on PATH; put it there, or commit a copy with `goalcheck install --vendor`";
}

function isInSomeCheckout(root: string, bin: string): boolean {
  return isIn(root, bin) || isIn(dirname(openRepository(root).commonFolder), bin);
}

function isIn(checkout: string, bin: string): boolean {
  return bin === VENDOR_FOLDER ? existsSync(join(checkout, LAUNCHER)) : isExecutable(join(checkout, bin, "goalcheck"));
}

/** npx and npm scripts put folders on PATH that a hook will not have. */
function isOnPath(): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const lasting = folders.filter((folder) => isAbsolute(folder) && !folder.endsWith(`node_modules${sep}.bin`));
  return lasting.some((folder) => isExecutable(join(folder, "goalcheck")));
}
