import { readIfThere } from "../../repo/read.ts";
import { parseJson } from "../../text.ts";
import { pathsIn } from "./files.ts";
import type { RawRun, RawTest } from "./types.ts";

/** A line of a log, unchecked. A schema would take longer over a huge suite than all the rest. */
type Fields = Partial<Record<"event" | "id" | keyof RawTest, unknown>>;

const STATUSES: unknown[] = ["passed", "failed", "skipped"];

/** The Python and Node hooks write a file for each run, with a JSON event on each line. */
export function readEvents(folder: string): RawRun[] {
  return pathsIn(folder).map((path) => parseEvents(readIfThere(path) ?? Buffer.alloc(0)));
}

function parseEvents(log: Buffer): RawRun {
  const run: RawRun = { tests: [], unloaded: [], isComplete: false };
  /** A later result with the same id replaces the earlier one. */
  const places = new Map<string, number>();
  for (const line of linesOf(log)) {
    // A process that was killed may have left half a line.
    const fields: Fields = parseJson(line) ?? {};
    const { event, id } = fields;
    if (event === "end") run.isComplete = true;
    if (event === "unloaded" && typeof fields.file === "string") run.unloaded.push(fields.file);
    if (event !== "test" || !isTest(fields)) continue;
    const place = (typeof id === "string" ? places.get(id) : undefined) ?? run.tests.length;
    if (typeof id === "string") places.set(id, place);
    // The tests of one file share one copy of its path.
    const last = run.tests.at(-1)?.file;
    const { file, titles, status, scope } = fields;
    run.tests[place] = { file: last === file ? last : file, titles, status, scope };
  }
  return run;
}

function isTest(fields: Fields): fields is RawTest {
  const { file, titles, status, scope = 0 } = fields;
  const hasTitles = Array.isArray(titles) && titles.every((title) => typeof title === "string");
  return typeof file === "string" && hasTitles && STATUSES.includes(status) && typeof scope === "number";
}

function* linesOf(log: Buffer): Iterable<string> {
  for (let start = 0; start < log.length; ) {
    const end = log.indexOf(0x0a, start) + 1 || log.length;
    yield log.toString("utf8", start, end);
    start = end;
  }
}
