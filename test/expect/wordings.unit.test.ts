import { expect, test } from "vitest";
import { parseExpectation } from "../../src/expect/parse.ts";
import { holds, judge } from "./support.ts";

test.each([
  ["exit 0 (prints `ok`)", ["ok"], ["no"]],
  ["exit 0 (prints 42)", ["42"], ["41"]],
  ["exit 0 (output must be `42`)", ["42"], ["41"]],
  ["exit 0 (must print `42`, was `41`)", ["42"], ["41"]],
  ["退出码 0（输出 `好`）", ["好"], ["坏"]],
  ["exit 0 (currently prints `41`)", ["42"], []],
  ["exit 0 (output in `log.txt`)", [""], []],
  ["exit 0 (includes `slow.py`)", [""], []],
  ["Total abaixo de 200 ms", ["Total: 150 ms", "Total: 143.512 ms", "feito"], ["Total: 1.500 ms", "Total: 900 ms"]],
  ["tempo abaixo de 5 s", ["tempo: 1.234 s"], ["tempo: 6.234 s"]],
  ["total under 200 ms", ["Total: 1.500 ms"], ["Total: 1,500 ms"]],
  ["duration under 5 s", ["Duration: 00:00:03", "done"], ["Duration: 00:02:03", "Duration: 01:00:00"]],
  ["elapsed under 5 s", ["elapsed: 0:03.20"], ["elapsed: 2:03"]],
  ["prints `1.2.0`", ["v1.2.0", "app-1.2.0-linux.tgz", "1.2.0 - ok"], ["1.2.0-beta", "1.2.0-rc.1", "1.2.0.dev1"]],
  ["prints `a` then `b`", ["a\nb", "b a b"], ["b\na", "b"]],
  ["`a`, then `b` and then `a`", ["a b a"], ["a b", "b a"]],
  ["imprime `a` e depois `b`", ["a b"], ["b a"]],
  ["sem erros", ["pronto", "erros: 0"], ["Erro: falhou", "[ERRO] x"]],
  ["sem avisos", ["pronto"], ["Aviso: x"]],
  ["无警告", ["完成", "警告: 0"], ["警告: x", "警告：x"]],
  ["无错误", ["完成"], ["错误：x"]],
  ["at least 10k rows", ["rows: 10000", "12k rows"], ["rows: 9999", "rows: 11"]],
  ["size under 10k", ["size: 8K"], ["size: 500K", "size: 2M"]],
  ["至少 1 万行", ["x\n".repeat(10_000)], ["x\nx\n"]],
  [
    "p95 under 200 ms",
    [
      "p50  p95  p99\n80  143  410\n",
      "| p50 | p95 (s) |\n|---|---|\n| 0.3 | 0.1 |\n",
      "p50,p95\n300,143",
      "p50 p95\n300 ms 143 ms",
    ],
    [
      "p50  p95\n80  243\n",
      "| run | p95 |\n| a | 100 |\n| b | 300 |",
      "| run | p95 |\n| a | 100 |\n| b | n/a |",
      "p50  p95\n80\n",
    ],
  ],
])("%s", (text, good, bad) => {
  expect(good.filter((stdout) => !holds(text, { stdout }))).toEqual([]);
  expect(bad.filter((stdout) => holds(text, { stdout }))).toEqual([]);
});

test.each([
  ["prints `ok` on stderr", "stderr", "stdout"],
  ["imprime `ok` no stderr", "stderr", "stdout"],
  ["stderr matches /ok/", "stderr", "stdout"],
  ["prints `ok` to stdout", "stdout", "stderr"],
  ["exit 0 (stderr empty)", "stdout", "stderr"],
  ["no `ok` on stdout", "stderr", "stdout"],
])("%s holds with it on %s alone", (text, right, wrong) => {
  expect([right, wrong].map((stream) => holds(text, { [stream]: "ok\n" }))).toEqual([true, false]);
});

test.each(["pelo menos 1.000 linhas", "≥ 1.000 tests", "abaixo de 1,500 s"])("%s is not guessed at", (text) => {
  expect(parseExpectation(text, "./run").unread).toEqual([text]);
});

test("a condition in parentheses that cannot be read is the owner's", () => {
  expect(parseExpectation("exit 0 (the page must look right)", "./run").unread).toEqual(["the page must look right"]);
});

test("too few new tests come with the rule by which they are counted", () => {
  expect(judge("1 new test", { newTests: 0 })[1].observed).toContain("only if it fails on the starting code");
});

test.each([
  ["prints the product", "node cli.js 2 3", "articles"],
  ["prints a UUID", "node cli.js", "articles"],
  ["outputs the full path", "node cli.js", "articles"],
  ["imprime o produto", "node cli.js", "articles"],
  ["(should be 3.8+)", "python --version", "versions"],
  ["prints 3.8.1+", "python --version 2>&1", "versions"],
  ["Python 3.8 or higher", "python --version 2>&1", "versions"],
  ["at least 3.8", "python -V", "versions"],
  ["version >= 1.9", "./tool info", "versions"],
] as const)("%s is left to the owner, except in a lock from before that rule", (words, command, rule) => {
  expect(parseExpectation(words, command)).toMatchObject({ clauses: [{ kind: "exit" }], unread: [expect.any(String)] });
  expect(parseExpectation(words, command, [rule]).unread).toEqual([]);
});

test.each([
  ["prints the text hello", "hello"],
  ["the command prints hello", "hello"],
  ["returns a 404", "404"],
  ["prints the `product`", "product"],
])("%s names what is printed", (words, stdout) => {
  expect([holds(words, { stdout }), holds(words, { stdout: "other" })]).toEqual([true, false]);
});
