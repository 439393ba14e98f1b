import { posix } from "node:path";
import type { Files } from "../repo/files.ts";
import { findFile } from "../shell/paths.ts";
import { field, fields, type Syntax } from "../source/core/syntax.ts";
import { readOutline } from "../source/index.ts";
import { javascriptCandidates, pythonCandidates } from "../tools/tasks/look-ups.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const RELATIVE = /^\.\.?\//;
const SHELL_SOURCE = /^[ \t]*(?:source|\.|load)[ \t]+(.{1,300})/gm;
/** Whatever computes the script's own folder, as in `"$(dirname "$0")/lib.sh"` or `$DIR/lib.sh`. */
const COMPUTED_FOLDER = /^.*(?:[)}]|\$\w+)"?\//;
const LEADING_DOTS = /^\.*/;

/** The files of the repository that a script imports, requires or sources itself. It may need its parser. */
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
  const importsIn = (named: string, mark: RegExp): { node: Syntax; specifier: string }[] =>
    mark.test(text) ? readOutline(named, text).imports() : [];
  if (path.endsWith(".py"))
    return importsIn(path, /import/).flatMap(({ node, specifier }) => pythonImports(node, specifier));
  if (path.endsWith(".rb"))
    return importsIn(path, /require|load/).map(({ specifier }) => [`${specifier}.rb`, specifier]);
  if (SCRIPT.test(path) || /^#!.*\b(?:node|deno|bun|tsx|zx)\b/.test(text)) {
    const specifiers = importsIn(SCRIPT.test(path) ? path : `${path}.js`, /["']\.\.?\//).map(
      ({ specifier }) => specifier,
    );
    return specifiers.filter((specifier) => RELATIVE.test(specifier)).map(javascriptCandidates);
  }
  return [...text.matchAll(SHELL_SOURCE)].map(([, rest = ""]) => shellCandidates(rest));
}

/** In `from a import b`, `b` may be a module too. */
function pythonImports(statement: Syntax, from: string): string[][] {
  const listed = statement.type === "import_from_statement" ? fields(statement, "name") : [];
  const names = listed.map((name) => (field(name, "name") ?? name).text);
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
