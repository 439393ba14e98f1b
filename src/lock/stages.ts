import type { Check } from "./lock.ts";

const asWord = (words: string): RegExp => new RegExp(String.raw`(?<![\w./-])(?:${words})(?![\w./-])`);
const BUILDS = asWord(
  String.raw`(?:--)?build|compile|bundle|generate|codegen|tsc(?!.*--noEmit)|g?cc|g\+\+|clang|javac|make(?: all| -j ?\d*)?$`,
);
const CHANGES_MORE = asWord("install|npm ci|migrate|docker|podman|--fix|--write");
const IN_BACKGROUND = /(?<![&>])&(?![&>])/;

/** Whether a command turns sources into what others run, and does nothing that could not be done again in a copy. */
export function isBuild(command: string): boolean {
  return BUILDS.test(command) && !CHANGES_MORE.test(command) && !IN_BACKGROUND.test(command);
}

/** Splits checks, in order, into stages whose members may run side by side. */
export function stagesOf(checks: Check[]): Check[][] {
  const stages: Check[][] = [[]];
  for (const [index, check] of checks.entries()) {
    // As in "After `a`, `b` passes".
    const leadsOn = checks[index + 1]?.criteria.some((next) =>
      check.criteria.some(({ file, line }) => file === next.file && line === next.line),
    );
    if (leadsOn || BUILDS.test(check.command) || CHANGES_MORE.test(check.command)) stages.push([check], []);
    else stages.at(-1)?.push(check);
  }
  return stages.filter((stage) => stage.length > 0);
}
