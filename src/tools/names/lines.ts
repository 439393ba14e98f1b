import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { Output } from "../../run/types.ts";

const CHUNK_BYTES = 65_536;
const LONGEST_LINE = 4096;

/** The matches of a global, multi-line pattern in a command's output. */
export function* matchesIn(output: Output, pattern: RegExp): Generator<RegExpMatchArray> {
  for (const piece of output.pieces("both")) yield* piece.matchAll(pattern);
}

/** The whole lines of a file of any size. Of a very long line, only the end. */
export function* linesOf(path: string): Generator<string> {
  if (!existsSync(path)) return;
  const file = openSync(path, "r");
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const decoder = new StringDecoder();
  let rest = "";
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
      const lines = (rest + decoder.write(chunk.subarray(0, size)))
        .split("\n")
        .map((line) => line.slice(-LONGEST_LINE));
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    closeSync(file);
  }
}
