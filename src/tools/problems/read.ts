import { posix } from "node:path";
import type { Files } from "../../repo/files.ts";
import type { Output } from "../../run/types.ts";
import { foldersUp } from "../../shell/paths.ts";
import type { Route } from "../../shell/types.ts";
import type { Problem } from "../results.ts";
import { PREFIX } from "../summary/scan.ts";
import type { Runner } from "../types.ts";
import { inJson } from "./json.ts";
import { commonShapes } from "./shapes.ts";

/** The tree that a command ran in. */
export interface Tree {
  root: string;
  files: Files;
}

export interface LintRun {
  route: Route;
  exitCode: number;
  tree: Tree;
  /** How many errors and warnings the linters' own totals give. */
  total: number | null;
}

/** In characters. Any program may be a linter, but most that print this much are not. */
const LARGEST_OUTPUT = { ofLinter: 2 ** 24, ofOther: 2 ** 18 };
const MOST_PROBLEMS = 10_000;
const LONGEST_MESSAGE = 300;
const CUTTERS = ["head", "tail"];
const PREFIXED = new RegExp(`^(?:${PREFIX})`);
/** What changes when code around a complaint is edited: "from line 5", "a.py:5:1", "(101 > 88)", "(6/5)". */
const MOVING_NUMBERS = /\blines? \d+|(?<=\.\w{1,10}):\d+(?::\d+)?|\(\d+ ?[>/] ?\d+(?: \w+)?\)/g;

/**
 * Every complaint in a linter's output, once for each time that it is made. Null when that is not the whole list:
 * the output is cut short, too long, or in a form that is not known.
 */
export function problemsIn(output: Output, runners: Runner[], run: LintRun): Problem[] | null {
  const { route, exitCode, total } = run;
  const lanes = linesByPrefix(
    output,
    LARGEST_OUTPUT[runners.some(({ kind }) => kind === "lint") ? "ofLinter" : "ofOther"],
  );
  if (!lanes) return null;
  const isAmongTests = runners.some(({ kind }) => kind === "tests");
  const shapes = [...runners.flatMap(({ complaint }) => complaint ?? []), inJson, ...commonShapes(isAmongTests)];
  const found = [...lanes].flatMap(([prefix, lines]) => {
    const identify = identifier(prefix, runners, run);
    return lines.flatMap((line, at) => {
      for (const shape of line === "" ? [] : shapes) {
        const problems = shape(lines, at);
        if (problems.length > 0) return problems.map(identify);
      }
      return [];
    });
  });
  const mayBeCut = total === null && route.calls.some(({ program }) => CUTTERS.includes(program));
  const isUnexplained = exitCode !== 0 && found.length === 0 && !(isAmongTests && total === 0);
  return mayBeCut || isUnexplained || found.length < (total ?? 0) || found.length > MOST_PROBLEMS ? null : found;
}

/** Workspace tools put a package's name before each of its lines. */
function linesByPrefix(output: Output, limit: number): Map<string, string[]> | null {
  const lanes = new Map<string, string[]>();
  let size = 0;
  for (const piece of output.pieces("both")) {
    size += piece.length;
    if (size > limit) return null;
  }
  for (const stream of ["stdout", "stderr"] as const) {
    for (const line of [...output.pieces(stream)].join("").split("\n")) {
      const found = (line.includes(" ") && PREFIXED.exec(line)?.[0]) || "";
      // "[warn] a.js" is a complaint, and no package's line.
      const prefix = found.endsWith("] ") ? "" : found;
      const lines = lanes.get(prefix) ?? [];
      lines.push(line.slice(prefix.length));
      lanes.set(prefix, lines);
    }
  }
  return lanes;
}

/** Makes a complaint the same in every run and copy: its path starts at the root, and it has no line numbers. */
function identifier(prefix: string, runners: Runner[], { route, tree }: LintRun): (problem: Problem) => Problem {
  const own = route.calls.filter((call) => runners.some((runner) => runner.isCalledBy(call)));
  const folders = (own.length > 0 ? own : route.calls).map(({ folder }) => folder || ".");
  const words = prefix.split(/[^\w.-]+/);
  const named = folders.filter((folder) => words.includes(posix.basename(folder)));
  const bases = [...new Set([...named, ...folders, ...folders.flatMap(foldersUp), "."])];
  const fromRoot = (text: string): string => text.replaceAll("file://", "").replaceAll(`${tree.root}/`, "");

  function locate(printed: string): string {
    const path = printed.startsWith("file://") ? printed.replaceAll("%20", " ") : printed;
    if (/^(?:file:)?\//.test(path)) return fromRoot(path);
    const candidates = bases.map((base) => posix.join(base, path));
    return (bases.length > 1 && candidates.find((one) => tree.files.kind(one) === "file")) || (candidates[0] ?? path);
  }

  return ({ file, rule, message }) => ({
    file: locate(file),
    rule,
    message: fromRoot(message)
      .slice(0, LONGEST_MESSAGE * 2)
      .replace(MOVING_NUMBERS, (text) => text.replace(/\d+/g, "N"))
      .slice(0, LONGEST_MESSAGE),
  });
}
