import { spawnSync } from "node:child_process";
import { delimiter, join, posix } from "node:path";
import { layOut } from "../../lock/layout.ts";
import { currentContract, digestOfText, lockDigest, lockPathOf } from "../../lock/lock.ts";
import type { Lock, Profile } from "../../lock/schema.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { escapeGlob } from "../../repo/patterns.ts";
import { findProgram } from "../../run/programs.ts";
import { foldersUp } from "../../shell/paths.ts";
import { editorSettings } from "../../tools/editorconfig.ts";
import { JSON_FORMATTERS, type JsonFormatter } from "../../tools/json-formatters.ts";

const LONGEST_FORMATTING_MS = 20_000;
const LARGEST_OUTPUT = 2 ** 28;

/** The lock as the project's own formatter leaves it. Whatever changes more than the layout is passed over. */
export function formatLock(root: string, lock: Lock): string {
  const path = lockPathOf(lock.goal);
  const files = diskFiles(root);
  const folders = foldersUp(posix.dirname(path));
  const installed = folders.map((folder) => join(root, folder, "node_modules/.bin")).join(delimiter);
  const profiles = Object.values(currentContract(lock).protection.profiles);
  const isChecked = (formatter: JsonFormatter): boolean => profiles.some((profile) => runs(profile, formatter));
  const isSetUp = ({ settings }: JsonFormatter): boolean =>
    files.glob(folders.flatMap((folder) => settings.map((glob) => posix.join(escapeGlob(folder), glob)))).length > 0;
  const weightOf = (formatter: JsonFormatter): number => 2 * Number(isChecked(formatter)) + Number(isSetUp(formatter));

  let text = layOut(lock, editorSettings(files, path));
  // One of them may be there only to lint, so each has its turn, and the one that a check runs has the last.
  for (const formatter of JSON_FORMATTERS.toSorted((a, b) => weightOf(a) - weightOf(b))) {
    const searched = weightOf(formatter) > 0 ? `${installed}${delimiter}${process.env.PATH}` : installed;
    const program = findProgram(formatter.program, searched, root);
    if (!program) continue;
    const options = { cwd: root, input: text, timeout: LONGEST_FORMATTING_MS, maxBuffer: LARGEST_OUTPUT };
    const formatted = spawnSync(program, formatter.formats(path), options).stdout?.toString() ?? "";
    if (digestOfText(formatted) === lockDigest(lock)) text = formatted;
  }
  return text;
}

export function runs({ runners, programs }: Profile, { program }: JsonFormatter): boolean {
  return runners.includes(program) || programs.includes(program);
}
