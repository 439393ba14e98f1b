import { posix } from "node:path";
import { UserError } from "../../errors.ts";
import { isInside } from "../../repo/paths.ts";
import { anyOf, exactly, pattern } from "../languages/index.ts";
import { findSpans, maskCode } from "../markdown/spans.ts";
import type { Origin } from "../part.ts";

export interface PathList {
  /** As written, with "!" before each exception. */
  paths: string[];
  /** Whether the text says nothing else. */
  isPure: boolean;
  namesOwnFolder: boolean;
}

const TOKEN = pattern(
  `\\uE000+|${anyOf("except", "thisFolder")}(?![\\w./-])|[()]|"[^"]{1,300}"|(?:\\{[^{} ]{0,200}\\}|[^\\s,;()\\uE000])+`,
  "g",
);
const EXCEPT = exactly("except");
const THIS_FOLDER = exactly("thisFolder");
const FILLER = pattern(`^(?:${anyOf("pathFiller")}|[+&·:.]+)$`);
const LOOKS_LIKE_PATH = /^!?[\w.*@~/-][^\s]*$/;
const PLACEHOLDER = /<[^<>]{1,80}>|\{\{/;
const PATH_SIGN = /[/*]|\.[a-z]|^[A-Z][a-z]+file$|^LICENSE$/;

/** The paths in a tidy sentence. With `takesWords`, a list of bare names such as "tests, docs" is one of paths. */
export function readPaths(text: string, takesWords: boolean): PathList {
  const list: PathList = { paths: [], isPure: true, namesOwnFolder: false };
  const codes = new Map(findSpans(text).map(({ start, code }) => [start, code]));
  const names: string[] = [];
  let isException = false;
  let isInAside = false;

  for (const { 0: token, index } of maskCode(text).matchAll(TOKEN)) {
    const code = codes.get(index) ?? /^"(.*)"$/.exec(token)?.[1];
    const word = token.replace(/(?<=[^.])[.:]$/, "").replace(/\\(?=[_*])/g, "");
    const sign = isException ? "!" : "";
    if (token === "(" || token === ")") {
      isInAside = token === "(";
      isException = false;
    } else if (EXCEPT.test(token)) isException = true;
    else if (isInAside && !isException) continue;
    else if (THIS_FOLDER.test(token)) list.namesOwnFolder = true;
    else if (code !== undefined) list.paths.push(...splitCode(code).map((path) => sign + path));
    else if (/^[—–-]$/.test(token) && list.paths.length > 0) break;
    else if (FILLER.test(word)) continue;
    else if (LOOKS_LIKE_PATH.test(word) && PATH_SIGN.test(word)) list.paths.push(sign + word);
    else {
      names.push(word);
      list.paths.push(sign + word);
    }
  }

  const isNameList = takesWords && names.every((name) => /^[a-z_][\w-]*$/i.test(name)) && isListOf(names, text);
  const prose = new Set(isNameList ? [] : names);
  const paths = list.paths.filter((path) => !prose.has(path.replace(/^!/, "")) && !PLACEHOLDER.test(path));
  return { ...list, paths, isPure: prose.size === 0 };
}

/** "tests, docs" is a list; "the public API" is not. */
function isListOf(names: string[], text: string): boolean {
  const entries = new Set(text.split(/[,;]| and /).map((entry) => entry.trim().replace(/\.$/, "")));
  return names.every((name) => entries.has(name) && !/^(?:none|nothing|yes|no|true|false)$/i.test(name));
}

/** One span may hold several paths, or one path with a space in it. */
function splitCode(code: string): string[] {
  const parts = code.split(/,? +/);
  return parts.every((part) => PATH_SIGN.test(part)) ? parts : [code];
}

/** A path as the goal's author means it, from the repository's root; null when it lies outside. */
export function fromRoot(written: string, folder: string): string | null {
  const sign = written.startsWith("!") ? "!" : "";
  const path = written.slice(sign.length).replace(/\\(?=[\w.]|$)/g, "/");
  if (/^(?:[/~$]|[a-z]:\/)/i.test(path)) return null;
  const joined = posix.join(folder, path);
  return isInside(joined) ? sign + (joined === "./" ? "." : joined) : null;
}

export function requireFromRoot(written: string, { file, folder }: Origin, line: number): string {
  const path = fromRoot(written, folder);
  if (path !== null) return path;
  const remedy = "Name a path inside the work tree, relative to the folder in which the goal's commands run.";
  throw new UserError(`The path ${written} lies outside the repository.`, remedy, { path: file, line });
}

/** For prose and other tools' settings, where a path that cannot be watched is no reason to refuse the goal. */
export function allFromRoot(paths: string[], folder: string): string[] {
  return paths.flatMap((path) => fromRoot(path, folder) ?? []);
}
