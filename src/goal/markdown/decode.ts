import { UserError } from "../../errors.ts";

const LARGEST_GOAL = 2 ** 20;
/** What Windows-1252 puts at 0x80 to 0x9F. Some releases of Node decode that range as Latin-1. */
const WINDOWS_1252 = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
const INVISIBLE = /[\uFEFF\u200B\u2060]/g;

/** The text of a file as any editor saves it, with "\n" for each line ending. */
export function decode(source: string | Uint8Array, path: string): string {
  if (Buffer.byteLength(source) > LARGEST_GOAL) {
    throw new UserError("The file is larger than 1 MB.", "Move logs and notes to another file.", { path });
  }
  const text = (typeof source === "string" ? source : decodeBytes(source)).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw new UserError("The file is binary, not text.", "Save it as plain text in UTF-8.", { path, line });
  }
  return text.replace(INVISIBLE, "");
}

function decodeBytes(bytes: Uint8Array): string {
  const [first, second, third, fourth] = bytes;
  const isLittleEndian = (first === 0xff && second === 0xfe) || (first && third && second === 0 && fourth === 0);
  const isBigEndian = (first === 0xfe && second === 0xff) || (second && fourth && first === 0 && third === 0);
  if (isLittleEndian || isBigEndian) return new TextDecoder(isBigEndian ? "utf-16be" : "utf-16le").decode(bytes);

  const text = new TextDecoder().decode(bytes);
  // One stray byte, as in pasted output, does not make a file with other UTF-8 in it a Windows-1252 one.
  if (!text.includes("\uFFFD") || /[\u0080-\uFFFC]/.test(text)) return text;
  return Buffer.from(bytes)
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
}
