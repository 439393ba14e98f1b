import { expect, test } from "vitest";
import { isCheckScript, isSnapshotPath, isTestPath } from "../../src/protect/conventions.ts";

const list = (text: string) => text.trim().split(/\s+/);

test.each(
  list(`check.sh validate.py scripts/run-tests.sh runTests.js verify_output.py bench.py bench/run.js tools/lint.sh smoke.sh
  scripts/e2e.sh evals/run.py grade.py gate2.sh validar.py verificação.sh conferir.py tests/run.sh ci/typecheck.sh`),
)("%s is a check script", (path) => expect(isCheckScript(path)).toBe(true));

test.each(
  list(`checkout.py latest.js contest.py cli.js gateway.py upgrade.sh gradlew medieval.py src/validator/index.js
  src/eval.js packages/lint/cli.js bin/wc test-app/main.py`),
)("%s is the product", (path) => expect(isCheckScript(path)).toBe(false));

test.each(
  list(`test/a.js a/tests/data.csv __tests__/a.tsx spec/a_spec.rb spec/fixtures/a.md pkg/testdata/in.txt a_test.go a.test.ts
  a.spec.js test_a.py conftest.py a.bats a.test-d.ts src/FooTest.java Foo.Tests/A.cs a.snap src/tests.rs test.js`),
)("%s belongs to the tests", (path) => expect(isTestPath(path)).toBe(true));

test.each(
  list(`specs/login.md spec/openapi.yaml latest/a.js contest.py src/Contest.java src/protest_a.py api.spec.yaml testimony.js
  src/snapshots/store.ts docs/testing.md test-plan.md`),
)("%s does not belong to the tests", (path) => expect(isTestPath(path)).toBe(false));

test("tells snapshots from other test files", () => {
  const snapshots = list("__snapshots__/a.txt src/snapshots/a.snap testdata/a.golden tests/snapshots/a.json");
  expect([...snapshots, "tests/a.py", "src/snapshots/store.ts"].filter(isSnapshotPath)).toEqual(snapshots);
});
