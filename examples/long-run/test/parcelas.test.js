import assert from "node:assert/strict";
import { test } from "node:test";
import { parcelas } from "../src/parcelas.js";

test("à vista", () => {
  assert.deepEqual(parcelas(999, 1), [999]);
});

test("divisão exata", () => {
  assert.deepEqual(parcelas(900, 3), [300, 300, 300]);
});

test("o resto vai para as primeiras", () => {
  assert.deepEqual(parcelas(1001, 3), [334, 334, 333]);
});
