import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readSummary } from "../../src/tools/index.ts";
import { memoryFiles } from "../shell/memory-files.ts";
import { route, summarise } from "./support.ts";

/** Real output of each tool on a small project in /project. */
const sample = (name: string) => readFileSync(new URL(`../fixtures/problems/${name}.txt`, import.meta.url), "utf8");

function read(output: string, ...commands: string[]) {
  const { problems } = summarise(output, { exitCode: 1, commands });
  return problems?.map(({ file, rule, message }) => `${file} | ${rule} | ${message}`) ?? null;
}

test.each("full concise grouped json json-lines junit github gitlab pylint rdjson azure sarif".split(" "))(
  "ruff's %s format gives the same problems",
  (format) => {
    expect(read(sample(`ruff-${format}`), "ruff check")).toEqual([
      "pkg/a.py | F401 | `os` imported but unused",
      "pkg/a.py | F401 | `sys` imported but unused",
      "pkg/a.py | F841 | Local variable `x` is assigned to but never used",
      expect.stringMatching(/^pkg\/a.py \| F811 \| Redefinition of unused `f` from line N/),
      "pkg/a.py | F821 | Undefined name `missing`",
      "pkg/b c.py | F401 | `json` imported but unused",
    ]);
  },
);

test.each([
  ["ruff-format", "ruff format --check", 1, "pkg/b c.py |  | unformatted: File would be reformatted"],
  ["eslint", "eslint", 4, "src/a.js | eqeqeq | Expected '===' and instead saw '=='"],
  ["eslint", "eslint", 4, "src/b.js |  | Parsing error: Unexpected token ;"],
  ["eslint-json", "eslint -f json", 4, "src/a.js | no-debugger | Unexpected 'debugger' statement."],
  ["tsc", "tsc", 3, "src/t.ts | TS2304 | Cannot find name 'missing'."],
  ["tsc-pretty", "./check.sh", 3, "src/t.ts | TS2304 | Cannot find name 'missing'."],
  ["mypy", "mypy", 4, 'pkg/a.py | no-redef | Name "f" already defined on line N'],
  ["flake8", "flake8", 6, "pkg/a.py | F821 | undefined name 'missing'"],
  ["pylint", "pylint", 13, "pkg/a.py | E0102 | function already defined line N (function-redefined)"],
  ["biome", "biome check", 5, "src/a.js | lint/correctness/noUnusedVariables | This variable unused is unused."],
  ["vet", "go vet", 2, "gosrc/a.go |  | unreachable code"],
  ["clippy", "cargo clippy", 4, "src/lib.rs | clippy::len_zero | length comparison to zero"],
  ["clippy-short", "cargo clippy", 4, "src/lib.rs |  | unneeded `return` statement"],
])("%s", (name, command, count, one) => {
  const problems = read(sample(name), command);
  expect(problems).toContain(one);
  expect(problems).toHaveLength(count);
});

test("mypy's wrapped messages are read whole", () => {
  expect(read(sample("mypy-pretty"), "mypy")).toEqual(read(sample("mypy"), "mypy"));
});

test("any program may complain by file, line and column", () => {
  const output = "./a.c:3:1: warning: unused x [-Wunused]\n./a.c:1:1: note: declared here\n";
  expect(read(output, "cc")).toEqual(["a.c | -Wunused | unused x"]);
});

test.each([
  ["a linter that shows only some", sample("biome-cut"), ["biome check"]],
  ["the end of a list", sample("ruff-concise").split("\n").slice(3).join("\n"), ["ruff check", "tail"]],
  ["the start of a list", sample("flake8"), ["flake8", "head"]],
  ["half a JSON document", sample("ruff-json").slice(0, 2000), ["ruff check"]],
  ["a crash", "Oops! Something went wrong! :(\n", ["eslint"]],
  ["a test run", "tests/test_a.py:3: AssertionError\n1 failed in 0.1s\n", ["pytest"]],
])("%s is no whole list", (_, output, commands) => expect(read(output, ...commands)).toBeNull());

test("a clean run has an empty list", () => {
  expect(summarise("All checks passed!\n", { commands: ["ruff check"] }).problems).toEqual([]);
});

test("a path starts at the folder of the package that printed it", () => {
  const calls = ["packages/a", "packages/b"].flatMap((folder) => route("tsc").calls.map((one) => ({ ...one, folder })));
  const files = memoryFiles({ "packages/a/x.ts": "", "packages/b/x.ts": "" });
  const pieces = (stream: string) => (stream === "stderr" ? [] : ["packages/b check: x.ts(1,1): error TS1: No.\n"]);
  const run = { route: { ...route(), calls }, exitCode: 2, tree: { root: "/project", files } };
  expect(readSummary({ pieces }, run).problems).toEqual([{ file: "packages/b/x.ts", rule: "TS1", message: "No." }]);
});

test("moving the code changes no problem", () => {
  const property = fc.property(fc.constantFrom("flake8", "mypy", "pylint", "clippy"), fc.nat(5000), (name, shift) => {
    const moved = sample(name).replace(/(?<=\.(?:py|rs):|line )\d+/g, (line) => String(Number(line) + shift));
    expect(read(moved, name)).toEqual(read(sample(name), name));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
