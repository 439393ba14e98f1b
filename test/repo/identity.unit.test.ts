import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { identify } from "../../src/repo/identity.ts";

const blobId = (text: string) => createHash("sha1").update(`blob ${text.length}\0${text}`, "latin1").digest("hex");

test.each([
  ["no text", [""]],
  ["one unfinished line", ["caf\xe9"]],
  ["carriage returns of their own", ["a\rb", "", "c"]],
  ["many pieces", Array.from({ length: 50_000 }, (_, line) => "x".repeat(line % 7))],
  ["a line that is longer than a piece", ["x".repeat(2 ** 15 - 1), "y".repeat(2 ** 17), ""]],
])("%s has one id, whatever ends its lines", (_name, lines) => {
  const [lf, crlf] = [lines.join("\n"), lines.join("\r\n")];
  for (const text of [lf, crlf]) {
    const { id, aliases } = identify(Buffer.from(text, "latin1"), "file", "sha1");
    expect(id).toBe(blobId(lf));
    expect(aliases).toContain(blobId(crlf));
  }
});
