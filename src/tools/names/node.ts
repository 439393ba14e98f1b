import { sourceOf } from "./environment.ts";
import { hookPath } from "./files.ts";
import type { Hook } from "./types.ts";

/** Under Node's permission model, a preload outside the allowed folders stops the process. */
const PERMISSION_FLAG = /--(?:experimental-)?permission\b/;

export const nodeHook: Hook = {
  install(context) {
    if (PERMISSION_FLAG.test(`${sourceOf(context)} ${context.env.NODE_OPTIONS}`)) return [];
    const preload = hookPath("node/preload.cjs").replace(/["\\]/g, "\\$&");
    return [{ variable: "NODE_OPTIONS", prefix: `--require "${preload}" `, readers: ["node"] }];
  },
};
