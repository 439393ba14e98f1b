import { type Dirent, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { readIfThere } from "../repo/read.ts";

export type Variable = [name: string, value: string];

const ENV_FILE = /^\.env(?:rc)?(?:[._-].+)?$|\.env$|^\.dev\.vars$/;
/** These hold made-up values, which tests may well spell out. */
const EXAMPLE = /[._-](?:example|sample|template|dist)\b/;
const NOT_SEARCHED =
  /^(?:\.(?!config$|devcontainer$|envs?$).*|node_modules|vendor|target|venv|site-packages|__pycache__)$/;
/** The nearest folders come first, so a huge tree costs no more than a small one. */
const MOST_ENTRIES = 10_000;
const LARGEST_BYTES = 2 ** 20;
const ASSIGNMENT =
  /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|: )[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`|(.*))/gm;

/** The variables in the `.env` files of a folder and of those below it. */
export function readEnvFiles(top: string): Variable[] {
  const folders = [top];
  const variables: Variable[] = [];
  let seen = 0;
  for (const folder of folders) {
    if (seen > MOST_ENTRIES) break;
    for (const entry of entriesOf(folder)) {
      seen++;
      const { name } = entry;
      if (entry.isDirectory() && !NOT_SEARCHED.test(name)) folders.push(folder + sep + name);
      const bytes = ENV_FILE.test(name) && !EXAMPLE.test(name) && readIfThere(join(folder, name));
      if (bytes && bytes.length <= LARGEST_BYTES) for (const one of parseEnvFile(bytes.toString())) variables.push(one);
    }
  }
  return variables;
}

/** Loaders differ over escapes and comments, so a value comes once for each way of reading it. */
export function parseEnvFile(text: string): Variable[] {
  const lines = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return [...lines.matchAll(ASSIGNMENT)].flatMap(([, name = "", escaped, single, ticked, bare = ""]) => {
    const readings =
      escaped === undefined
        ? (single ?? ticked ?? [bare, bare.replace(/\s#.*/, ""), bare.replace(/#.*/, "")].map((one) => one.trim()))
        : [escaped, escaped.replace(/\\(.)/g, (_, letter) => (letter === "n" ? "\n" : letter))];
    return [...new Set([readings].flat())].map((value): Variable => [name, value]);
  });
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
