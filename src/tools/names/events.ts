import { closeSync, openSync, readSync, statSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { parseJson } from "../../text.ts";
import { pathsIn } from "./files.ts";
import type { RawRun, RawTest } from "./types.ts";

/** A line of a log, unchecked. A schema would take longer over a huge suite than all the rest. */
type Fields = Partial<Record<"event" | "id" | keyof RawTest, unknown>>;

const STATUSES: unknown[] = ["passed", "failed", "skipped"];

/** The Python and Node hooks write a file for each run, with a JSON event on each line. */
export function readEvents(folder: string): RawRun[] {
  return pathsIn(folder).map((path) => parseEvents(linesOf(path)));
}

function parseEvents(lines: Iterable<string>): RawRun {
  const run: RawRun = { tests: [], unloaded: [], isComplete: false };
  /** A later result with the same id replaces the earlier one. */
  const places = new Map<unknown, number>();
  for (const line of lines) {
    // A process that was killed may have left half a line.
    const fields: Fields = parseJson(line) ?? {};
    const { event, id } = fields;
    if (event === "end") run.isComplete = true;
    if (event === "unloaded" && typeof fields.file === "string") run.unloaded.push(fields.file);
    if (event !== "test" || !isTest(fields)) continue;
    const place = places.get(id) ?? run.tests.length;
    if (typeof id === "string" || typeof id === "number") places.set(id, place);
    // The tests of one file share one copy of its path, and titles take less room joined.
    const last = run.tests.at(-1)?.file;
    const { file, titles, status, scope } = fields;
    run.tests[place] = { file: last === file ? last : file, titles: [titles.join(" > ")], status, scope };
  }
  return run;
}

function isTest(fields: Fields): fields is RawTest {
  const { file, titles, status, scope = 0 } = fields;
  const hasTitles = Array.isArray(titles) && titles.every((title) => typeof title === "string");
  return typeof file === "string" && hasTitles && STATUSES.includes(status) && typeof scope === "number";
}

/** A piece at a time, since a log may have tens of megabytes. One that cannot be read has no lines. */
function* linesOf(path: string): Iterable<string> {
  const [piece, decoder] = [Buffer.allocUnsafe(2 ** 16), new StringDecoder()];
  let file: number | undefined;
  let rest = "";
  try {
    // Opening a FIFO would wait for ever.
    if (!statSync(path).isFile()) return;
    file = openSync(path, "r");
    for (let length = readSync(file, piece); length > 0; length = readSync(file, piece)) {
      const lines = decoder.write(piece.subarray(0, length)).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines;
    }
    yield rest;
  } catch {
    // The run then has no end, which is all that can be said.
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
