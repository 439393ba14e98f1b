import { closeSync, openSync, readSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { safeCut, toPlainText } from "./plain-text.ts";
import type { Output } from "./types.ts";

export const STREAMS = ["stdout", "stderr"] as const;
type Stream = (typeof STREAMS)[number];

const PIECE_BYTES = 2 ** 20;
/** V8 lets large strings pile up before it frees them, so a flood of output is read in smaller pieces. */
const FLOOD = { bytes: 2 ** 25, pieceBytes: 2 ** 16 };
const KEPT_BYTES = 2 ** 19;
const END_BYTES = 16_384;
const TAIL_CHARACTERS = 2000;
const TAIL_LINES = 40;

export function logPath(logFolder: string, stream: Stream): string {
  return `${logFolder}${sep}${stream}.log`;
}

export function readOutput(logFolder: string): Output {
  return {
    *pieces(stream: Stream | "both"): Iterable<string> {
      let last = "\n";
      for (const name of stream === "both" ? STREAMS : [stream]) {
        // Keeps the last word of stdout apart from the first of stderr.
        if (!last.endsWith("\n") && sizeOf(logPath(logFolder, name)) > 0) yield "\n";
        for (const raw of readPieces(logPath(logFolder, name))) {
          const piece = toPlainText(raw);
          if (piece === "") continue;
          last = piece;
          yield piece;
        }
      }
    },
  };
}

/** The last few kilobytes of one stream. */
export function readEnd(logFolder: string, stream: Stream): string {
  const path = logPath(logFolder, stream);
  return toPlainText(readLast(path, END_BYTES).toString());
}

export function toTail(ends: string[]): string {
  return ends.map(lastLines).filter(Boolean).join("\n");
}

/** Cuts oversized logs down to their head and tail. Call it once the output has been judged. */
export function trimLogs(logFolder: string): void {
  for (const path of [logPath(logFolder, "stdout"), logPath(logFolder, "stderr")]) {
    const excess = sizeOf(path) - 2 * KEPT_BYTES;
    if (excess < KEPT_BYTES) continue;
    const tail = readLast(path, KEPT_BYTES);
    // In place, because it has to work on a disk that the log has all but filled.
    truncateSync(path, KEPT_BYTES);
    writeFileSync(path, Buffer.concat([Buffer.from(`\n[${excess} bytes left out]\n`), tail]), { flag: "a" });
  }
}

function* readPieces(path: string): Iterable<string> {
  const size = sizeOf(path);
  if (size === 0) return;
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(size > FLOOD.bytes ? FLOOD.pieceBytes : Math.min(size, PIECE_BYTES));
    const decoder = new StringDecoder();
    let rest = "";
    for (let position = 0; position < size; ) {
      const bytes = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, position));
      if (bytes.length === 0) break;
      // Going back to the last line end spares joining each piece to the rest of the one before.
      const length = bytes.lastIndexOf("\n") + 1 || bytes.length;
      position += length;
      const text = rest + decoder.write(bytes.subarray(0, length));
      const cut = text.endsWith("\n") || position >= size ? text.length : safeCut(text);
      rest = text.slice(cut);
      yield text.slice(0, cut);
    }
    yield rest + decoder.end();
  } finally {
    closeSync(file);
  }
}

function readLast(path: string, most: number): Buffer {
  const size = sizeOf(path);
  const buffer = Buffer.alloc(Math.min(size, most));
  if (size === 0) return buffer;
  const file = openSync(path, "r");
  try {
    return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, size - buffer.length));
  } finally {
    closeSync(file);
  }
}

function lastLines(text: string): string {
  const whole = text.trimEnd();
  const lines = whole.slice(-TAIL_CHARACTERS).split("\n");
  // Half a line may be half a secret, which could no longer be recognised and masked.
  const startsMidLine = whole.length > TAIL_CHARACTERS && lines.length > 1;
  return lines
    .slice(startsMidLine ? 1 : 0)
    .slice(-TAIL_LINES)
    .join("\n");
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
