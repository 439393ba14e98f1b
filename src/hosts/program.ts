import { delimiter, dirname, isAbsolute, join, sep } from "node:path";
import { isExecutable, nameOf } from "./files.ts";
import { wiringIn } from "./wiring.ts";

const NAMES_PROGRAM_ALONE = /(?:^|[:=] )["']?goalcheck /;

/** The nearest node_modules/.bin that holds goalcheck, from a folder up to the root. */
export function findBin(root: string, folder: string): string | null {
  const bin = nameOf(root, join(folder, "node_modules/.bin"));
  if (wiringIn(bin).bin === bin && isExecutable(join(root, bin, "goalcheck"))) return bin;
  return folder === root || folder === dirname(folder) ? null : findBin(root, dirname(folder));
}

/** Why the goalcheck that a hook's command names would not be found. One started in a person's own way gets null. */
export function missingProgram(root: string, command: string): string | null {
  const { bin } = wiringIn(command);
  if (bin)
    return isExecutable(join(root, bin, "goalcheck"))
      ? null
      : `${bin}/goalcheck is missing; install the project's packages`;
  if (!NAMES_PROGRAM_ALONE.test(command.trim()) || isOnPath()) return null;
  return "goalcheck is not on PATH; install it there or into the project, then run `goalcheck install` again";
}

/** npx and npm scripts put folders on PATH that a hook will not have. */
function isOnPath(): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const lasting = folders.filter((folder) => isAbsolute(folder) && !folder.endsWith(`node_modules${sep}.bin`));
  return lasting.some((folder) => isExecutable(join(folder, "goalcheck")));
}
