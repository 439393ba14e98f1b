import { packageManager, readRequest } from "./packages/manager.ts";
import type { TaskTool } from "./types.ts";

export const pnpm: TaskTool = {
  ...packageManager(/^pnpm$/, { read: readRequest, startsProgramsWith: ["bare"], recursesAlone: true }),
  isBuildTool: true,
};
