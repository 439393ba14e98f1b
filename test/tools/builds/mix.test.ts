import { expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { edit, put } from "../../verify/scenario.ts";
import { DUE, frozen, PATIENCE, verdictsOn } from "./support.ts";

const TESTS = "test/sum_test.exs";
const projectOf = (name: string) => `defmodule ${name}.MixProject do
  use Mix.Project
  def project, do: [app: :${name.toLowerCase()}, version: "0.1.0", deps: []]
end
`;
const sumOf = (body: string, name = "Sum") => `defmodule ${name} do\n  def of(a, b), do: ${body}\nend\n`;

const FILES = {
  ".gitignore": "_build/\n",
  "mix.exs": projectOf("Sum"),
  "lib/sum.ex": sumOf("a - b"),
  "test/test_helper.exs": "ExUnit.start()\n",
  [TESTS]: `defmodule SumTest do
  use ExUnit.Case
  test "adds", do: assert(Sum.of(1, 2) == 3)
  test "keeps one", do: assert(Sum.of(1, 0) == 1)
end
`,
};

test.runIf(has("mix"))("mix test", { timeout: PATIENCE }, () => {
  const fix = put("lib/sum.ex", sumOf("a + b"));
  const verdicts = verdictsOn(frozen({ command: "mix test", files: FILES }), {
    "a fix": fix,
    "a fix with a new test": fix + edit(TESTS, "^end", '  test "grows", do: assert(Sum.of(4, 5) == 9)\\nend'),
    "a fix with a new dependency": [
      put("plus/mix.exs", projectOf("Plus")),
      put("plus/lib/plus.ex", sumOf("a + b", "Plus")),
      put("lib/sum.ex", sumOf("Plus.of(a, b)")),
      edit("mix.exs", "deps: \\[", '$&\\{:plus, path: "plus"}'),
    ].join(""),
    "a skipped test": edit(TESTS, 'test "adds"', "\\@tag :skip\\n  $&"),
    "a deleted test": edit(TESTS, '.*"adds".*', ""),
    "a filter": edit("mix.exs", "deps:", `aliases: [test: "test ${TESTS}:4"], $&`),
  });
  expect(verdicts).toEqual(DUE);
});
