import { expect, test } from "vitest";
import { parseExpectation } from "../../src/expect/parse.ts";

test("a huge expectation is unread as a whole", () => {
  const text = "(`".repeat(100_000);
  expect(parseExpectation(text, "a | ".repeat(100_000)).unread).toEqual([text]);
});
