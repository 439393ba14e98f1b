import assert from "node:assert/strict";
import { test } from "node:test";
import { toRow } from "../src/csv.js";

test("joins plain fields", () => {
  assert.equal(toRow(["tea", "3"]), "tea,3");
});

test("quotes commas and quotes", () => {
  assert.equal(toRow(["a,b", '5"']), '"a,b","5"""');
});
