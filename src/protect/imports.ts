import { posix } from "node:path";
import type { Files } from "../repo/files.ts";
import { findFile } from "../shell/paths.ts";
import { javascriptCandidates, pythonCandidates } from "../tools/tasks/look-ups.ts";

const JAVASCRIPT_IMPORT = /\b(?:from|import|require)[\s(]{0,20}["'](\.\.?\/[^"'\n]{1,300})["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]{0,2000}|.*)/gm;
const RUBY_REQUIRE = /\b(?:require_relative|require|load)[ (]{1,3}["']([^"'\n]{1,300})["']/g;
const SHELL_SOURCE = /^[ \t]*(?:source|\.|load)[ \t]+(.{1,300})/gm;
/** Whatever computes the script's own folder, as in `"$(dirname "$0")/lib.sh"` or `$DIR/lib.sh`. */
const COMPUTED_FOLDER = /^.*(?:[)}]|\$\w+)"?\//;
const PYTHON_NAME = /[\w.]+/;
const LEADING_DOTS = /^\.*/;

/** The files of the repository that a script imports, requires or sources itself. */
export function importsOf(path: string, text: string, files: Files): string[] {
  const folder = posix.dirname(path);
  return candidatesOf(path, text)
    .map((candidates) => findFile(files, folder, candidates) ?? findFile(files, ".", candidates.filter(isBare)))
    .filter((file) => file !== null);
}

function isBare(path: string): boolean {
  return !path.startsWith(".");
}

function candidatesOf(path: string, text: string): string[][] {
  const captures = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = ""]) => name);
  switch (posix.extname(path)) {
    case ".py":
      return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, names = ""]) => pythonImports(from, names));
    case ".rb":
      return captures(RUBY_REQUIRE).map((name) => [`${name}.rb`, name]);
    default:
      return [...captures(JAVASCRIPT_IMPORT).map(javascriptCandidates), ...captures(SHELL_SOURCE).map(shellCandidates)];
  }
}

function pythonImports(from: string | undefined, list: string): string[][] {
  const names = list.split(",").flatMap((name) => PYTHON_NAME.exec(name) ?? []);
  if (from === undefined) return names.map((name) => pythonCandidates(name, "__init__"));
  const dots = LEADING_DOTS.exec(from)?.[0].length ?? 0;
  const base = dots === 0 ? "" : `./${"../".repeat(dots - 1)}`;
  const module = from.slice(dots);
  const modules = [module, ...names.map((name) => (module ? `${module}.${name}` : name))].filter(Boolean);
  return modules.map((name) => pythonCandidates(name, "__init__").map((candidate) => base + candidate));
}

function shellCandidates(rest: string): string[] {
  const [word = ""] = rest.replace(COMPUTED_FOLDER, "").replaceAll(/["']/g, "").split(/[\s;]/);
  return [word, posix.normalize(word), `${word}.bash`];
}
