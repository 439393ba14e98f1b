/** How our shell scripts start where they must not lose the library paths: through hooks/shell/carry.cjs. */

import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { copyHooks } from "./files.ts";

/** The text of a program that runs the script under its own name. */
export function carriedProgram(script: string, scratch: string): string | null {
  const node = plainNode(scratch);
  const [carrier, name] = [join(copyHooks("shell", scratch), "carry.cjs"), script].map((text) => JSON.stringify(text));
  // It has no extension, so a package.json above it may make it a module.
  const start = `import("node:module").then(({ createRequire }) => createRequire(${carrier})(${carrier})(${name}, process.argv[1], process.argv.slice(2)))`;
  return node && `#!${node}\n${start};\n`;
}

/** A command that runs the script, for a tool that splits it at white space and knows no quotes. */
export function carriedCommand(script: string, scratch: string): string | null {
  const node = plainNode(scratch);
  const start = `require(process.env.GOALCHECK_NAMES+"/shell/carry.cjs")("${script}","bash",process.argv.slice(1))`;
  return node && `${node} -e ${start} --`;
}

/** This Node, by a path without white space. */
function plainNode(scratch: string): string | null {
  if (!/\s/.test(process.execPath)) return process.execPath;
  const link = join(copyHooks("shell", scratch), "node");
  if (process.platform === "win32" || /\s/.test(link)) return null;
  if (!existsSync(link)) symlinkSync(process.execPath, link);
  return link;
}
