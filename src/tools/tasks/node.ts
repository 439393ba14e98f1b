import type { Files } from "../../repo/files.ts";
import { hasFlag, leadingOptions, valuesOf } from "../../shell/options.ts";
import { namesServer, scriptHops } from "./interpreters.ts";
import { programOfPackage } from "./launcher.ts";
import { javascriptCandidates } from "./look-ups.ts";
import { CALL, type Hop, type Invocation, type TaskTool } from "./types.ts";

const NODE_VALUED = `-r --require --import --loader --experimental-loader -C --conditions --env-file --tsconfig -P --project
  -e --eval -p --print --run --test-reporter --test-reporter-destination --test-name-pattern --input-type --preload`;
const INSTALLED_PROGRAM = /(?:^|\/)node_modules\/(?:\.bin\/([^/]+)$|((?:@[^/]+\/)?[^/.][^/]*)\/(?!.*node_modules\/))/;

export const node: TaskTool = {
  programs: /^(?:node|nodejs|tsx|ts-node|ts-node-esm|babel-node|vite-node|esno|jiti|zx)$/,
  isInterpreter: true,
  follow: followJavaScript,
  tasks: (args) => valuesOf(leadingOptions(args, NODE_VALUED), "--run"),
  effects: (args) => [namesServer(args) && "may-serve"],
};

export function followJavaScript({ args, folder }: Invocation, files: Files): Hop[] {
  const options = leadingOptions(args, NODE_VALUED);
  const [script] = valuesOf(options, "--run");
  if (script !== undefined) {
    return [{ kind: "program", words: ["npm", "run", "--ignore-scripts", script], lookup: "launcher" }];
  }
  const [entry, ...rest] = options.operands;
  if (entry === undefined || hasFlag(options, "--test -e --eval -p --print -c --check")) return [CALL];
  const [, linked, owner] = INSTALLED_PROGRAM.exec(entry) ?? [];
  const program = linked ?? (owner && programOfPackage(owner));
  if (program) return [{ kind: "program", words: [program, ...rest], lookup: "launcher" }];
  return [CALL, ...scriptHops(folder, javascriptCandidates(entry), files)];
}
