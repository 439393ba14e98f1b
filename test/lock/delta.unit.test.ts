import fc from "fast-check";
import { expect, test } from "vitest";
import { deltaBetween, withDelta } from "../../src/lock/delta.ts";
import { canonicalJson } from "../../src/repo/digest.ts";

const stored = (value: unknown) => JSON.parse(JSON.stringify(value));

test("a delta that was stored leads from one value to the other", () => {
  const keys = fc.constantFrom("a", "b", "value", "fields", "items", "from", "__proto__", "constructor");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 1, "", "x"),
      fc.array(tie("value"), { maxLength: 4 }),
      fc.array(fc.tuple(keys, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
    ),
  }));
  const leadsThere = fc.property(value, value, (before, after) => {
    expect(canonicalJson(withDelta(before, stored(deltaBetween(before, after))))).toBe(canonicalJson(after));
  });
  fc.assert(leadsThere, { seed: 1, numRuns: 500 });
});

test.each([
  ["nothing", { a: { b: [1] } }, { a: { b: [1] } }, { fields: {} }],
  ["one field", { a: { b: 1, c: 2 } }, { a: { b: 1, c: 3 } }, { fields: { a: { fields: { c: { value: 3 } } } } }],
  ["a removal", { a: 1, b: 2 }, { a: 1 }, { fields: { b: null } }],
  ["one item", [1, 2, 3], [1, 2, 9, 3], { items: [{ from: 0, count: 2 }, { value: 9 }, { from: 2, count: 1 }] }],
])("a change of %s is all that it holds", (_, before, after, delta) => {
  expect(deltaBetween(before, after)).toEqual(delta);
});
