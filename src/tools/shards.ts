import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { globMatcher } from "../repo/patterns.ts";
import { foldersUp } from "../shell/paths.ts";
import type { Call, Route } from "../shell/types.ts";
import { hasOption } from "./calls.ts";
import { setsCoverageFloor } from "./questions.ts";
import { RUNNERS } from "./registry.ts";
import { traceRoute } from "./tasks/trace.ts";
import type { Runner } from "./types.ts";

/** The `index`th of `count` equal parts, from 1. */
export interface Shard {
  index: number;
  count: number;
}

/**
 * The command that runs one shard of the tests that `command` runs. Null unless it starts one runner and nothing else,
 * and added arguments reach that runner.
 */
export function shardCommand(command: string, folder: string, files: Files, { index, count }: Shard): string | null {
  const route = traceRoute(command, folder, files);
  const call = soleCall(route);
  const runner = call && RUNNERS.find((one) => one.shard && one.isCalledBy(call));
  if (!call || !runner?.shard || hasOption(call, ["--shard", "--"])) return null;
  if (setsCoverageFloor(route) || measuresCoverage(runner, call, files)) return null;

  const added = [`--shard=${index}/${count}`, runner.shard.allowsEmpty];
  const wanted = JSON.stringify([...call.args, ...added]);
  const candidates = ["", " --"].map((separator) => `${command.trimEnd()}${separator} ${added.join(" ")}`);
  return candidates.find((one) => JSON.stringify(soleCall(traceRoute(one, folder, files))?.args) === wanted) ?? null;
}

function soleCall({ calls }: Route): Call | undefined {
  const [first, ...others] = calls.filter(({ program }) => program !== "cd");
  return others.length === 0 ? first : undefined;
}

/** A threshold is for the whole suite, which no shard sees. */
function measuresCoverage({ shard, loads, mixed }: Runner, { args, folder }: Call, files: Files): boolean {
  const isSetting = globMatcher([...loads, ...mixed.map(({ file }) => `**/${file}`)]);
  const nearby = files.glob(foldersUp(folder).map((parent) => posix.join(parent, "*"))).filter(isSetting);
  const named = args
    .map((arg) => posix.join(folder, arg.replace(/^-.*=/, "")))
    .filter((path) => !path.startsWith(".."));
  const texts = [...args, ...[...nearby, ...named].flatMap((path) => readText(files, path) ?? [])];
  return texts.some((text) => shard?.coverage?.test(text));
}
