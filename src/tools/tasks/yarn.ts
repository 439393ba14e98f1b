import { packageManager, type Request, readRequest } from "./packages/manager.ts";
import type { TaskTool } from "./types.ts";

export const yarn: TaskTool = {
  ...packageManager(/^(?:yarn|yarnpkg)$/, { read, startsProgramsWith: ["bare", "run"] }),
  isBuildTool: true,
};

/** `yarn workspace a test` and `yarn workspaces foreach run test` select members by words, where the others use flags. */
function read(args: string[]): Request {
  const request = readRequest(args);
  const { flags, operands } = request.options;
  const [verb, second = "", ...rest] = operands;
  if (request.verb === "run" || request.verb === "exec") return request;
  if (verb === "workspace") return readRequest(rest, [...flags, ["--workspace", second]]);
  if (verb !== "workspaces" || !["foreach", "run"].includes(second)) return request;
  return readRequest(second === "run" ? [second, ...rest] : rest, [...flags, ["--workspaces", ""]]);
}
