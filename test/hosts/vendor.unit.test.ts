import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { isPackOf, pack } from "../../src/hosts/vendor/pack.ts";

const NOISE = createHash("shake256", { outputLength: 600_000 }).digest();
const PROGRAM = new Map([
  ["bin/unpack.js", Buffer.from('const DIGEST = "";')],
  ["dist/main.cjs", NOISE],
]);
const COPY = pack(PROGRAM);
const edited = (path: string, edit: (bytes: Buffer) => Buffer) =>
  new Map(COPY).set(path, edit(COPY.get(path) ?? Buffer.of(0)));
const longer = (bytes: Buffer) => Buffer.concat([bytes, Buffer.from(" ")]);

test("a copy depends on the files alone, not on their order", () => {
  expect([...COPY.keys()].map((path) => path.split("/")[1])).toEqual([
    "goalcheck",
    ".gitattributes",
    "part-1",
    "part-2",
  ]);
  expect(isPackOf(new Map([...PROGRAM].reverse()), COPY)).toBe(true);
});

test.each([
  ["an edited launcher", edited(".goalcheck/goalcheck", longer)],
  ["edited attributes", edited(".goalcheck/.gitattributes", longer)],
  ["an edited part", edited(".goalcheck/part-1", longer)],
  ["a stray part", edited(".goalcheck/part-7", longer)],
  ["a missing part", new Map([...COPY].slice(0, -1))],
  ["another program", pack(new Map(PROGRAM).set("dist/main.cjs", Buffer.from("0")))],
  ["no files", new Map()],
])("%s is no copy of the program", (_name, copy) => {
  expect(isPackOf(PROGRAM, copy)).toBe(false);
});
