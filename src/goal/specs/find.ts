import { posix } from "node:path";
import { type Files, readText } from "../../repo/files.ts";
import { escapeGlob, globMatcher } from "../../repo/patterns.ts";
import { SPEC_FORMATS } from "../dialects/index.ts";
import type { SpecFormat } from "./format.ts";

interface Found {
  path: string;
  isUnfinished: boolean;
  /** Its place holds one file, and not a collection that grows with the years. */
  isSingle: boolean;
}

/** The specs that could be meant from the first of these folders, which lead up to the root. None is parsed. */
export function findSpecs(files: Files, folders: string[]): string[] {
  for (const folder of folders) {
    const found = SPEC_FORMATS.flatMap((format) =>
      format.places.flatMap((place) => describe(files, format, place, posix.join(escapeGlob(folder), place))),
    );
    const here = found.filter(({ path }) => posix.dirname(path) === folders[0] && folder !== folders[0]);
    const meant = here.length > 0 ? here : found;
    const best = [meant.filter(({ isUnfinished }) => isUnfinished), here, found.filter(({ isSingle }) => isSingle)];
    const paths = best.find(({ length }) => length > 0)?.map(({ path }) => path);
    if (paths) return paths;
  }
  return [];
}

/** The specs whose files lie right in this folder, and that have work left. */
export function specsIn(files: Files, folder: string): string[] {
  const found = SPEC_FORMATS.flatMap((format) =>
    format.places.flatMap((place) => {
      const glob = posix.join(escapeGlob(folder), posix.basename(place));
      const isPlace = globMatcher([`**/${place}`])(posix.join(folder, posix.basename(place)));
      return isPlace ? describe(files, format, place, glob) : [];
    }),
  );
  return [...new Set(found.filter(({ isUnfinished }) => isUnfinished).map(({ path }) => path))];
}

function describe(files: Files, { mark, unfinished }: SpecFormat, place: string, glob: string): Found[] {
  return files.glob([glob]).flatMap((path) => {
    const text = readText(files, path) ?? "";
    return mark?.test(text) === false
      ? []
      : { path, isUnfinished: unfinished.test(text), isSingle: !place.includes("*") };
  });
}
