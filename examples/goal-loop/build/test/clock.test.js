import assert from "node:assert/strict";
import { test } from "node:test";
import { clock } from "../clock.js";

test("shows minutes and seconds", () => {
  assert.equal(clock(754), "12:34");
});

test("pads the seconds", () => {
  assert.equal(clock(61), "1:01");
});
