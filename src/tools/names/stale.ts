/** A report's time shows that a run wrote to it. It does not show that the run's tests are what it tells of. */

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { askGitNow, splitNul } from "../../repo/git.ts";
import { commandsIn } from "../../shell/parse.ts";
import { argvOf } from "../../shell/syntax.ts";
import type { Route } from "../../shell/types.ts";
import { textOf } from "./files.ts";
import type { NameContext } from "./types.ts";

const TOUCHING = ["touch", "chmod"];
const COPYING = ["cp", "cat", "install", "rsync", "ln"];
/** By the file's name, or by the option before it. A name that a variable completes cannot be watched. */
const NAMED_REPORT =
  /(?:^| )(?:-\S*(?:[jx]unit|report)\S* [^\s$]*|[^\s$]*(?:[jx]unit|report|result)[^\s$]*)\.xml(?: |$)/i;

/** Whether a command asks for a JUnit report by name. */
export function asksForReport(command: string, { calls }: Route): boolean {
  const lines = [...commandsIn(command).map(argvOf), ...calls.map(({ args }) => args)];
  return lines.some((args) => NAMED_REPORT.test(args.filter((arg) => !/cov/i.test(arg)).join(" ")));
}

/** Before a command. The result takes the reports that have changed since, and drops those only touched or copied. */
export function staleFilter(context: NameContext): (written: string[]) => string[] {
  const touched = new Map(
    operandsOf(TOUCHING, context).flatMap((path) => (path.endsWith(".xml") ? [[path, textOf(path)]] : [])),
  );
  // A file that the command copies may also be one that it has just made.
  const copied = new Map(operandsOf(COPYING, context).map((path) => [path, statOf(path)?.mtimeMs]));
  return (written) => {
    if (written.length === 0) return [];
    const unchanged = [...copied].flatMap(([path, time]) => (statOf(path)?.mtimeMs === time ? path : []));
    const kept = [...committedXml(context.root), ...unchanged].filter((path) => !written.includes(path));
    const sizes = new Map(kept.map((path) => [path, statOf(path)?.size]));
    return written.filter((path) => {
      const [text, size] = [textOf(path), statOf(path)?.size];
      return touched.get(path) !== text && !kept.some((other) => sizes.get(other) === size && textOf(other) === text);
    });
  };
}

/** Only those inside the tree: what lies outside is the runner's own business. */
function operandsOf(programs: string[], { route, root }: NameContext): string[] {
  return route.calls
    .filter(({ program }) => programs.includes(program))
    .flatMap(({ args, folder }) => args.map((arg) => resolve(root, folder, arg)))
    .filter((path) => path.startsWith(root));
}

function committedXml(root: string): string[] {
  return splitNul(askGitNow(["ls-files", "-z", "*.xml"], root) ?? "").map((path) => resolve(root, path));
}

function statOf(path: string): { size: number; mtimeMs: number } | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
