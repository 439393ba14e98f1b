import { isUtf8 } from "node:buffer";

/**
 * A file's name need not be UTF-8. In one that is not, each byte above ASCII is held as a lone surrogate, which no real
 * text has. So two such names stay apart, and each can be turned back into the bytes that find its file.
 */
const SURROGATE_OFFSET = 0xdc00;
const HIGH_BYTE = /[\x80-\xff]/g;
const HELD_BYTE = /([\udc80-\udcff])/u;
/** A file's or a folder's own name, in a listing of paths. */
const NAME = /[^\0/]+/g;

export function decodeNames(listing: Buffer): string {
  if (isUtf8(listing)) return listing.toString();
  return listing.toString("latin1").replace(NAME, (name) => {
    const bytes = Buffer.from(name, "latin1");
    return isUtf8(bytes) ? bytes.toString() : name.replace(HIGH_BYTE, hold);
  });
}

export function encodeNames(text: string): Buffer {
  const pieces = text.split(HELD_BYTE);
  const isHeld = (index: number): boolean => index % 2 === 1;
  return Buffer.concat(
    pieces.map((piece, index) =>
      isHeld(index) ? Buffer.of(piece.charCodeAt(0) - SURROGATE_OFFSET) : Buffer.from(piece),
    ),
  );
}

/** A path as the file system takes it. */
export function onDisk(path: string): string | Buffer {
  return HELD_BYTE.test(path) ? encodeNames(path) : path;
}

function hold(byte: string): string {
  return String.fromCharCode(SURROGATE_OFFSET + byte.charCodeAt(0));
}
