import { posix } from "node:path";
import { isTestPath } from "../protect/conventions.ts";
import type { Files } from "../repo/files.ts";
import { isWithin } from "../repo/patterns.ts";
import { foldersUp } from "../shell/paths.ts";
import { folderAt } from "../tools/folder.ts";
import { marksProject, rewritesSources, runnersOn } from "../tools/index.ts";
import { effectsOf } from "../tools/tasks/effects.ts";
import { traceRoute } from "../tools/tasks/trace.ts";
import type { Effect } from "../tools/tasks/types.ts";
import { detectChecks } from "./detect.ts";

export interface FoundCommand {
  command: string;
  folder: string;
}

const DEEPEST_PROJECT = 2;
const SAMPLES =
  /(?:^|\/)(?:examples?|samples?|demos?|templates?|fixtures?|vendor|third[-_]party|benchmarks?|fuzz)(?:\/|$)/;
/** Nobody has read a command that was only found, so it may not do any of this. */
const UNASKED: Effect[] = ["installs", "publishes", "changes-git", "runs-as-root", "changes-services"];
/** The last two fill environments of their own from the network. */
const DOWNLOADERS = ["curl", "wget", "tox", "nox"];

/**
 * The checks of the nearest project that has tests, from a folder upwards. Where there is none, as at the root of a
 * repository that holds several side by side, those of each project below.
 */
export function findCommands(files: Files, start: string, isInstalled: (program: string) => boolean): FoundCommand[] {
  function commandsIn(folder: string): FoundCommand[] {
    function isUsable(command: string): boolean {
      const { calls, programs } = traceRoute(command, folder, files);
      const acts = calls.some(({ program, args }) =>
        effectsOf([program, ...args]).some((one) => UNASKED.includes(one)),
      );
      return !acts && !programs.some((one) => DOWNLOADERS.includes(one)) && programs.slice(0, 1).every(isInstalled);
    }
    const found = detectChecks(files, folder, { isUsable, isInstalled }).map((command) => {
      const route = traceRoute(command, folder, files);
      const runners = runnersOn(route);
      const kinds = runners.map(({ kind }) => kind);
      // A script or a task has the options that the project wants.
      const own = runners.find((runner) => runner.detect?.(folderAt(files, folder, isInstalled)).includes(command));
      const isLint = kinds.length > 0 ? !kinds.includes("tests") : /\b(?:lint|type)/.test(command);
      return {
        command: own?.keepsGoing ? `${command} ${own.keepsGoing}` : command,
        folder,
        isLint,
        isFixer: isLint && rewritesSources(route),
      };
    });
    const checks = found.filter(({ isFixer }) => !isFixer);
    return checks.every(({ isLint }) => isLint) ? [] : checks.map(({ command }) => ({ command, folder }));
  }

  for (const folder of foldersUp(start)) {
    const commands = commandsIn(folder);
    if (commands.length > 0) return commands;
  }
  const depths = Array.from({ length: DEEPEST_PROJECT }, (_, depth) => `${"*/".repeat(depth + 1)}*`);
  const folders = new Set(files.glob(depths).filter(marksProject).map(posix.dirname));
  const below = [...folders].filter((folder) => !SAMPLES.test(folder) && !isTestPath(`${folder}/`)).flatMap(commandsIn);
  return below.filter(
    ({ folder }) => !below.some((other) => other.folder !== folder && isWithin(folder, other.folder)),
  );
}
