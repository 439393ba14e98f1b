import { programOf } from "../../shell/utilities.ts";
import { RUNNERS } from "../registry.ts";
import type { Runner } from "../types.ts";
import { taskToolFor } from "./registry.ts";

const MOST_LEADING_WORDS = 12;

/** The kinds of tool that a call names, even behind a launcher that is not followed: `docker exec api pytest`. */
export function kindsOfToolsIn(argv: string[]): (Runner["kind"] | "build")[] {
  const starts = taskToolFor(programOf(argv))?.takesNoVerbs ? 1 : MOST_LEADING_WORDS;
  return argv.slice(0, starts).flatMap((word, index) => {
    const program = index === 0 || word.includes("bin/") ? programOf([word]) : word;
    const call = { program, args: argv.slice(index + 1), folder: ".", assigns: {}, isPythonModule: false };
    const kinds = RUNNERS.filter((runner) => runner.isCalledBy(call)).map(({ kind }) => kind);
    return taskToolFor(program)?.isBuildTool ? [...kinds, "build" as const] : kinds;
  });
}
