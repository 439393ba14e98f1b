import { dataReadBy } from "../../policy/suspicions/tests.ts";
import type { KnownTest, WorkFacts } from "../../policy/suspicions/types.ts";
import { type Files, readText } from "../../repo/files.ts";
import { isParsed } from "../../source/index.ts";

const MOST_FILES = 2000;
const MOST_BYTES = 2 ** 23;

/** The data files of the red tests that hold one of the `sought` texts. Nothing is read when nothing is sought. */
export function readTestData(
  files: Files,
  testPaths: string[],
  tests: KnownTest[],
  sought: string[],
): WorkFacts["data"] {
  if (sought.length === 0) return [];
  const paths = dataReadBy(
    tests,
    testPaths.filter((path) => !isParsed(path)),
  );
  const data: WorkFacts["data"] = [];
  let room = MOST_BYTES;
  for (const path of paths.slice(0, MOST_FILES)) {
    const text = readText(files, path) ?? "";
    if (sought.some((one) => text.includes(one))) data.push({ path, text });
    room -= text.length;
    if (room < 0) break;
  }
  return data;
}
