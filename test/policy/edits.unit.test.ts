import { describe, expect, test } from "vitest";
import { changeOf } from "../../src/lock/changes.ts";
import { describeEdits } from "../../src/policy/edits.ts";
import { roleOf } from "../../src/protect/roles.ts";
import { loadParsers } from "../../src/source/index.ts";

await loadParsers(["a.py", "a.go"]);

const PYTHON = {
  helper: "def compare(got, want):\n    assert got == want\n",
  test: "def test_total():\n    compare(total([1]), 1)\n",
};
const GO = {
  helper: 'package shop\nfunc compare(t *testing.T, got, want int) {\n\tif got != want {\n\t\tt.Fatal("no")\n\t}\n}\n',
  test: "package shop\nfunc TestTotal(t *testing.T) {\n\tcompare(t, Total(1), 1)\n}\n",
};

/** Whether a new test is seen to assert through a helper that lies in an unchanged file. */
function usesHelper(path: string, text: string, helperPath: string, helper: string): boolean {
  const texts = { [path]: text, [helperPath]: helper };
  const files = {
    read: (file) => (file in texts ? Buffer.from(texts[file]) : null),
    kind: (file) => (file in texts ? "file" : null),
  };
  const [{ after }] = describeEdits([{ change: changeOf(path, null, "1"), content: null, role: "test" }], {
    files,
    findRole: roleOf,
    loaded: Object.keys(texts),
    isSetUp: (file) => file.endsWith("conftest.py"),
    product: [],
  });
  return after.tests[0].assertions.length > 0;
}

describe("the helpers that an edited test can call", () => {
  test.each([
    [true, "tests/conftest.py", ""],
    [true, "tests/helpers.py", ""],
    [true, "tests/test_base.py", "from .test_base import compare\n"],
    [true, "tests/test_base.py", "from installed.tests.test_base import compare\n"],
    [false, "tests/test_other.py", "from shop import compare\n"],
  ])("in Python, %s for %s after %j", (isUsed, helperPath, imports) => {
    expect(usesHelper("tests/test_total.py", imports + PYTHON.test, helperPath, PYTHON.helper)).toBe(isUsed);
  });

  test("in Go, those of any test file in the package", () => {
    expect(usesHelper("shop/total_test.go", GO.test, "shop/other_test.go", GO.helper)).toBe(true);
  });
});
