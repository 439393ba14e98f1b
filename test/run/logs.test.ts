import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readOutput, toTail, trimLogs } from "../../src/run/logs.ts";
import { scratchFolder, writeFiles } from "../support/project.ts";

const PIECE = 2 ** 20;

function piecesOf(content, folder = scratchFolder()) {
  writeFiles(folder, { "stdout.log": content });
  return [...readOutput(folder).pieces("stdout")];
}

test("colour codes, links and CRLF are removed", () => {
  const content = "\x1b[1;32m4 passed\x1b(B\x1b[m\r\n\x1b]8;;file:///a\x1b\\a\x1b]8;;\x07\x1b[?25h\x1b[2K\n";
  expect(piecesOf(content)).toEqual(["4 passed\na\n"]);
});

test("pieces hold whole lines", () => {
  const content = "ação 完成 13\n".repeat(200_000);
  const pieces = piecesOf(content);
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.every((piece) => piece.endsWith("\n"))).toBe(true);
  expect(pieces.join("") === content).toBe(true);
});

test.each([
  ["完😀", "完😀"],
  ["\x1b[38;5;1mred", "red"],
  ["\x1b]0;title\x1b\\on", "on"],
  ["\r\n", "\n"],
])("%j survives a cut in an overlong line", (raw, plain) => {
  for (let before = 1; before < Buffer.byteLength(raw); before++) {
    const text = piecesOf(`${"x".repeat(PIECE - before)}${raw}end`).join("");
    expect(text.slice(PIECE - before)).toBe(`${plain}end`);
  }
});

test("an overlong line is cut between words, into pieces of a bounded size", () => {
  const pieces = piecesOf("12345678 ".repeat(PIECE));
  expect(pieces.every((piece) => piece.endsWith(" ") && piece.length < 1.1 * PIECE)).toBe(true);
});

test("no bytes swallow the lines that follow them", () => {
  const folder = scratchFolder();
  const byte = fc.oneof(fc.integer({ min: 0, max: 255 }), fc.constantFrom(0x1b, 0x5b, 0x5d, 0xf0));
  const survives = (bytes) =>
    piecesOf(Buffer.concat([Buffer.from(bytes), Buffer.from("\n1 failed\n\x07")]), folder)
      .join("")
      .includes("\n1 failed\n");
  fc.assert(fc.property(fc.array(byte), survives), { seed: 1 });
});

test("the tail is short and starts with a whole line", () => {
  const line = `${"word ".repeat(30)}end`;
  expect(toTail([`${line}\n`.repeat(100), ""]).split("\n")).toEqual(Array(12).fill(line));
});

test("only an oversized log is trimmed, to its head and tail", () => {
  const folder = scratchFolder();
  writeFiles(folder, { "stdout.log": `first${".".repeat(5 * PIECE)}last`, "stderr.log": "small" });
  trimLogs(folder);
  expect(readFileSync(join(folder, "stdout.log"), "utf8").replace(/\.+/g, "…")).toBe(
    "first…\n[4194313 bytes left out]\n…last",
  );
  expect(readFileSync(join(folder, "stderr.log"), "utf8")).toBe("small");
});
