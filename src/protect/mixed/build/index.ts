import { globMatcher, type Matcher } from "../../../repo/patterns.ts";
import type { BuildFile, Syntax } from "../../../tools/build-files.ts";
import { RUNNERS } from "../../../tools/index.ts";
import type { Format } from "../format.ts";
import type { Entry } from "./entry.ts";
import { readLines } from "./lines.ts";
import { restoreEntries } from "./restore.ts";
import { readScript } from "./script.ts";
import { readXml } from "./xml.ts";

const SLASHES = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const HASH = /#.*/;

const READERS: Record<Syntax, (text: string) => Entry | null> = {
  xml: readXml,
  lines: readLines,
  gradle: (text) => readScript(text, { comment: SLASHES, enters: ["{"] }),
  swift: (text) => readScript(text, { comment: SLASHES, enters: ["(", "[", "{"] }),
  starlark: (text) => readScript(text, { comment: HASH, enters: ["(", "["] }),
  elixir: (text) => readScript(text, { comment: HASH, enters: ["[", "do"], hasBlockWords: true }),
};

let known: (BuildFile & { matches: Matcher })[] | undefined;

/** The format of a build file, by its base name. The tool that reads the file says which entries bear on a check. */
export function buildFormatOf(name: string): Omit<Format, "name"> | undefined {
  known ??= RUNNERS.flatMap(({ buildFiles = [] }) => buildFiles).map((one) => ({
    ...one,
    matches: globMatcher([one.file]),
  }));
  const buildFile = known.find(({ matches }) => matches(name));
  return (
    buildFile && {
      empty: "",
      restore(frozenText, currentText, _, path): string | null {
        const [frozen, current] = [frozenText, currentText].map(READERS[buildFile.syntax]);
        if (!frozen || !current || currentText.trim() === "") return null;
        return restoreEntries(frozen, current, buildFile.rules({ path, isNew: frozenText === "" }));
      },
    }
  );
}
