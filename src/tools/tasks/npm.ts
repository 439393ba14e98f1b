import { allOptions } from "../../shell/options.ts";
import { launches } from "./launcher.ts";
import { EXEC_VERB, FOLDER_FLAGS, packageManager, type Request, RUN_VERB, TEST_ALIAS } from "./packages/manager.ts";
import type { TaskTool } from "./types.ts";

const NPM_VALUED = `${FOLDER_FLAGS} --workspace -w --loglevel --script-shell --package --registry --userconfig`;
const NPM_SCRIPT_VERB = /^(?:test|start|stop|restart)$/;

export const npm: TaskTool[] = [
  { ...packageManager(/^npm$/, { read: readNpm, startsProgramsWith: [] }), isBuildTool: true },
  {
    programs: /^(?:npx|pnpx|bunx)$/,
    follow: launches({ valued: "-p --package -c --call", shellFlags: "-c --call", hasEnvironment: true }),
  },
];

function readNpm(args: string[]): Request {
  const { flags, operands } = allOptions(
    args.map((arg) => (arg === "-ws" ? "--workspaces" : arg)),
    NPM_VALUED,
  );
  const [verb = "", ...rest] = operands;
  const named = flags.map(([flag, value]): [string, string] => [flag === "-w" ? "--workspace" : flag, value]);
  const request = (kind: Request["verb"], words: string[]): Request => ({
    verb: kind,
    options: { flags: named, operands: words },
  });
  if (RUN_VERB.test(verb)) return request("run", rest);
  if (EXEC_VERB.test(verb)) return request("exec", rest);
  if (TEST_ALIAS.test(verb)) return request("run", ["test", ...rest]);
  return request(NPM_SCRIPT_VERB.test(verb) ? "run" : "own", operands);
}
