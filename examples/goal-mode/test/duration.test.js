import assert from "node:assert/strict";
import { test } from "node:test";
import { toSeconds } from "../src/duration.js";

test("reads minutes", () => {
  assert.equal(toSeconds("5m"), 300);
});

test("adds up mixed units", () => {
  assert.equal(toSeconds("2h1m5s"), 7265);
});
