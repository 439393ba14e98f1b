import { expect, test } from "vitest";
import { readingMemory } from "../src/remembered.ts";

test("a reading is kept by its texts, and the oldest makes room", () => {
  const remembered = readingMemory<number>(20);
  let readings = 0;
  const read = (...texts: string[]) => remembered(texts, () => ++readings);
  expect([read("a", "bc"), read("ab", "c"), read("a", "bc")]).toEqual([1, 2, 1]);
  expect([read("a longer text"), read("a longer text"), read("a", "bc")]).toEqual([3, 3, 4]);
});
