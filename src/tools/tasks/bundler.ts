import { launches } from "./launcher.ts";
import type { TaskTool } from "./types.ts";

/** Ruby's Bundler and PHP's Composer. */
export const bundler: TaskTool = {
  programs: /^(?:bundle|bundler|composer)$/,
  follow: launches({ verbs: [/^exec$/], hasEnvironment: true }),
  verbs: { installs: ["install", "i", "add"] },
};
