import { describe, expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { namedProject } from "./support.ts";

const go = (files) => namedProject(["go"], { "go.mod": "module example.com/m\n\ngo 1.19\n", ...files });
const testFile = (name, code) => `package ${name}\nimport "testing"\n${code}\n`;
const ONE = { "a/a_test.go": testFile("a", "func TestOne(t *testing.T) {}") };

describe.runIf(has("go"))("go", () => {
  test("names every outcome, and the files of a package that does not build", () => {
    const run = go({
      ...ONE,
      "b/b_test.go": testFile(
        "b",
        `func TestOne(t *testing.T) {
          t.Run("good one", func(t *testing.T) { t.Parallel(); print("no line end") })
          t.Run("bad", func(t *testing.T) { t.Fail() })
        }
        func TestSkip(t *testing.T) { println("--- PASS: TestSkip (0.00s)"); t.Skip() }`,
      ),
      "c/c_test.go": testFile("c", "func TestAbsent(t *testing.T) { Absent() }"),
    }).run("go test ./...");
    expect(run.tests).toEqual([
      "passed a/a_test.go: TestOne",
      "failed b/b_test.go: TestOne",
      "failed b/b_test.go: TestOne > bad",
      "passed b/b_test.go: TestOne > good_one",
      "skipped b/b_test.go: TestSkip",
    ]);
    expect([run.unloaded, run.isComplete]).toEqual([["c/c_test.go"], true]);
  });

  test.each([
    "go vet ./... && go run ./cmd && go test ./...",
    "go vet $GOFLAGS ./a && go test -exec env ./a && go test -count=1 ./a",
    "cd a && GOFLAGS=-count=2 go test -v",
    "go test -count=1 -json ./a | grep -c '\"pass\"'",
  ])("leaves `%s` as it is", (command) => {
    const run = go({ ...ONE, "cmd/main.go": 'package main\nfunc main() { println("hi") }\n' }).runUnaltered(command);
    expect([run.status, run.tests, run.isComplete]).toEqual([0, ["passed a/a_test.go: TestOne"], true]);
  });

  test("a printed pass followed by an exit is incomplete", () => {
    const forged = 'println("=== RUN   TestOne\\n--- PASS: TestOne (0.00s)\\nPASS"); syscall.Exit(0)';
    const run = go({ ...ONE, "a/a.go": `package a\nimport "syscall"\nfunc init() { ${forged} }\n` }).run("go test ./a");
    expect([run.status, run.isComplete]).toEqual([0, false]);
  });

  test("a TestMain may run nothing", () => {
    const run = go({ "a/a_test.go": testFile("a", "func TestMain(m *testing.M) {}") }).run("go test ./a");
    expect(run.report).toEqual({ tests: [], unloaded: [], isComplete: true });
  });
});
