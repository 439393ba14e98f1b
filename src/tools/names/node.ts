import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { taskToolsOn } from "../tasks/registry.ts";
import { sourceOf } from "./environment.ts";
import { hookPath } from "./files.ts";
import type { Hook, NameContext } from "./types.ts";

/** Under Node's permission model, a preload outside the allowed folders stops the process. */
const PERMISSION_FLAG = /--(?:experimental-)?permission\b/;

export const nodeHook: Hook = {
  install(context) {
    if (PERMISSION_FLAG.test(`${sourceOf(context)} ${context.env.NODE_OPTIONS}`)) return [];
    const isStripped = taskToolsOn(context.route).some(({ stripsEnvironment }) => stripsEnvironment);
    const preload = (isStripped ? selfContainedPreload(context) : hookPath("node/preload.cjs")).replace(
      /["\\]/g,
      "\\$&",
    );
    return [{ variable: "NODE_OPTIONS", prefix: `--require "${preload}" `, readers: ["node"] }];
  },
};

/** Brings its own settings, for a process that has NODE_OPTIONS and none of our other variables. */
function selfContainedPreload({ scratch, runners }: NameContext): string {
  const file = join(scratch, "preload.cjs");
  const settings = JSON.stringify({ GOALCHECK_NAMES: scratch, GOALCHECK_RUNNERS: [...new Set(runners)].join(" ") });
  const lines = [
    `if (require("node:worker_threads").isMainThread) Object.assign(process.env, ${settings});`,
    `require(${JSON.stringify(hookPath("node/preload.cjs"))});`,
    "//# sourceURL=goalcheck:settings.cjs",
  ];
  writeFileSync(file, lines.join("\n"));
  return file;
}
