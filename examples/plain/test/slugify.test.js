import assert from "node:assert/strict";
import { test } from "node:test";
import { slugify } from "../src/slugify.js";

test("lowers the case", () => {
  assert.equal(slugify("Menu"), "menu");
});

test("joins words with a dash", () => {
  assert.equal(slugify("green  tea"), "green-tea");
});

test("drops accents", () => {
  assert.equal(slugify("Crème brûlée"), "creme-brulee");
});
