import { findFile } from "../../shell/paths.ts";
import { namesServer } from "./interpreters.ts";
import { followJavaScript } from "./node.ts";
import { packageManager, readRequest } from "./packages/manager.ts";
import type { TaskTool } from "./types.ts";

const OWN_VERBS = ["test", "build"];
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;

export const bun: TaskTool = {
  ...packageManager(/^bun$/, {
    read(args) {
      const request = readRequest(args);
      const isOwn = request.verb === "bare" && OWN_VERBS.includes(request.options.operands[0] ?? "");
      return isOwn ? { ...request, verb: "own" } : request;
    },
    startsProgramsWith: ["bare", "run"],
    runsItself(invocation, files) {
      const [name = ""] = invocation.args;
      const isFile = SOURCE_FILE.test(name) || findFile(files, invocation.folder, [name]) !== null;
      return isFile ? followJavaScript(invocation, files) : null;
    },
  }),
  effects: (args) => [namesServer(args) && "may-serve"],
};
