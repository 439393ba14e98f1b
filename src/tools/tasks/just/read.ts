import { logicalLineAt } from "../files/lines.ts";
import { type Entry, joinTexts, sharedEntry, type TaskFile } from "../files/types.ts";

/** Stands for the first recipe, which runs when none is named. */
export const DEFAULT_RECIPE = "(first)";

const STRING = String.raw`"(?:\\.|[^"\\])*"|'[^']*'|\x60[^\x60]*\x60`;
const GROUP = String.raw`\((?:${STRING}|[^"'\x60()]|\([^()]*\))*\)`;
const HEADER = new RegExp(String.raw`^@?([\w-]+)((?:${STRING}|[^:"'\x60])*):(?!=)(.*)$`, "s");
const PARAMETER = new RegExp(String.raw`([*+]?)\$?([\w-]+)(?:\s*=\s*(${STRING}|[\w-]*${GROUP}|[\w-]+))?`, "g");
const DEPENDENCY = new RegExp(String.raw`${GROUP}|[\w:-]+|&&`, "g");
const ALIAS = /^alias\s+([\w-]+)\s*:=\s*([\w:-]+)$/;
const BODY = /(?:[ \t].*\r?(?:\n|$)|\r?\n)*/y;

export interface Recipe {
  parameters: { name: string; isVariadic: boolean; fallback: string }[];
  attributes: string;
  isScript: boolean;
}

export type JustEntry = Entry & { recipe?: Recipe };

export const justfile: TaskFile = {
  id: "just",
  read: readJustfile,
  write: joinTexts,
  commandIn: (line) => line.replace(/^@/, ""),
};

export function readJustfile(source: string): JustEntry[] {
  const entries: JustEntry[] = [];
  let [start, attributes] = [0, ""];
  for (let at = 0; at < source.length; ) {
    const { text, code } = logicalLineAt(source, at);
    at += text.length;
    if (code.startsWith("[")) attributes += code;
    if (code === "" || code.startsWith("[")) continue;

    const header = HEADER.exec(code);
    BODY.lastIndex = at;
    const body = header ? (BODY.exec(source)?.[0] ?? "") : "";
    at += body.length;
    const whole = source.slice(start, at);
    entries.push(header ? recipeOf(header, attributes, body, whole) : statementOf(attributes + code, whole));
    [start, attributes] = [at, ""];
  }
  entries.find(({ recipe }) => recipe)?.names.push(DEFAULT_RECIPE);
  return entries;
}

function statementOf(code: string, text: string): Entry {
  const [, alias, target = ""] = ALIAS.exec(code) ?? [];
  return alias ? { names: [alias], needs: [target], lines: [], frame: code, text } : sharedEntry(code, text);
}

function recipeOf(header: string[], attributes: string, body: string, text: string): JustEntry {
  const [, name = "", signature = "", dependencies = ""] = header;
  const lines = body.split(/(?<!\\\r?)\r?\n/).flatMap((line) => line.trim() || []);
  const isScript = lines[0]?.startsWith("#!") === true || /\bscript\b/.test(attributes);
  const parameters = [...signature.matchAll(PARAMETER)].map(([, sign, parameter = "", fallback = "''"]) => ({
    name: parameter,
    isVariadic: sign !== "",
    fallback,
  }));
  return {
    names: [name],
    needs: (dependencies.match(DEPENDENCY) ?? []).filter((word) => word !== "&&"),
    lines,
    // In a script, indentation may have a meaning.
    frame: [attributes, signature.trim(), isScript ? body.replace(/\S.*/g, "").replace(/(.*\n)\1+/g, "$1") : ""].join(),
    text,
    recipe: { parameters, attributes, isScript },
  };
}
