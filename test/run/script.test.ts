import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toScript } from "../../src/run/shell/script.ts";
import { run } from "./support.ts";

const BIG = "seq 300000";

test.each([
  [`${BIG} | grep -q '^5$'`, 0],
  [`${BIG} | cat | grep 1 | head -1`, 0],
  [`${BIG} | sed 1q`, 0],
  [`${BIG} |& head -1 | wc -l`, 0],
  [`${BIG} |\n  head -1 # a comment | with a pipe`, 0],
  [`python3 -c "[print(n) for n in range(99999)]" | head -1`, 0],
  [`first="$(${BIG} | head -1)" && test "$first" = 1`, 0],
  [`if ${BIG} | grep -q 5; then true; else false; fi`, 0],
  [`set -euo pipefail; ${BIG} | head -1; yes | head -1`, 0],
  ["yes | head -1", 0],
  ["yes | tr y n | (read answer; test $answer = n)", 0],
  ["while true; do echo y; sleep 0.01; done | head -1", 0],
  ["tr -dc a-z < /dev/urandom | head -c 8", 0],
  ["seq 1 9999999999999 | head -1", 0],
  ["echo ready > log; (while sleep 0.1; do echo more; done >> log &); tail -f log | grep -q ready", 0],
  [`(${BIG}; exit 1) | cat | head -1`, 1],
  [`{ ${BIG} && sleep 0.1 && exit 4; } | grep -q 5`, 4],
  [`(echo yes && sleep 0.1 && echo more && exit 5) | head -1`, 5],
  [`${BIG} | grep -q absent`, 1],
  [`! ${BIG} | grep -q 5`, 1],
  ["sh -c 'exit 141' | cat", 141],
  ["false | tail -1", 1],
  ["(set -e; false; echo on) | cat", 1],
])("the pipe in %j ends with %i", async (command, code) => {
  expect((await run(command)).code).toBe(code);
});

test.each([
  ["sh -c 'exit 3'\necho second", 3],
  ["test -f a; test -d .", 1],
  ["cd . && test -f a; echo finished", 1],
  ["true\nfalse | cat\n\n# the end\necho on # really", 1],
  ["cd . && cat absent\necho on", 1],
  ["false\nexit 2", 2],
  ["test -f go && { echo a; echo b; }", 1],
  ["echo ready; exit 1", 1],
  ["test -f a; echo $?", 0],
  ["test -f a; true", 0],
  ["false\nexit 0", 0],
  ["set +e\nfalse\necho on", 0],
  ["rm test.log; echo on", 0],
  ["rm absent\ngrep -c x /dev/null\necho on", 0],
  ["[ -f .env ] && . ./.env\necho on", 0],
  ["ls --bad 2> err\ntest -s err", 0],
  ["sh -c 'exit 2'; test ! -e out", 0],
  ["! echo found; echo on", 1],
  ["cat > note <<EOF\ntest | x\nEOF\ntest -f absent\necho on", 1],
  ["case a in a) test -f absent;; esac; echo on", 1],
  ["test -f a; echo 'no $? here'", 1],
])("the steps of %j end with %i", async (command, code) => {
  expect((await run(command)).code).toBe(code);
});

test("a step that cleans up still runs after a failure", async () => {
  const { code, tail } = await run("test -f a; echo tidied");
  expect([code, tail]).toEqual([1, "tidied\ngoalcheck: an earlier step of this command did not succeed"]);
});

test.each([
  `echo 'a | b' "c | d" e\\|f $'g\\' | h' | cat`,
  `printf 'a\\nb\\n' | while read line; do grep -q x /dev/null; echo $line; done`,
  "seq 3 | { read first; cat; }",
  "echo $((1 | 2)) $(( (4 | 1) )); ((1 | 0)) && echo on",
  "[[ b =~ a|b ]] && [[ b == @(a|b) ]] && echo on | cat",
  "case b in a|b) echo on | cat;; esac",
  "cat <<EOF | cat\na | b\nEOF",
  "cat <<< 'a' | cat",
  "echo `echo a | cat` | cat",
  `echo "\${unset:-a|b}" \${unset:-c|d} "it's" | cat`,
  `false | true; echo "\${PIPESTATUS[@]}"`,
  "f() { echo a | cat; }; f | cat",
  "f()\n{\n  echo a\n  false\n}\nf || echo on",
  "for word in do done; do echo $word; done | sort",
  "for ((n = 0; n < 2; n++)); do echo $n | cat; done",
  "list=(a\nb); echo $list {c,d} e#f | cat",
  "diff <(seq 2 | cat) <(seq 2) >| out 2>&1 && echo on",
  "time -p echo a | cat",
  "x=1; echo 2 | read x; echo $x $$ | cut -d' ' -f1",
  "if (true) then echo a | cat; fi",
  "{ (echo a) } | cat",
  "echo 'unclosed | cat",
  "cat <<EOF | cat\nnever closed",
  "cat <<A | cat - <(cat <<B\nb\nB\n)\na\nA\necho on",
  "function f { echo a | cat; }\nf",
  "x=$(case a in a) echo b | cat;; esac); echo $x",
  "while read n; do echo $n; done <<< 3 | cat",
  "echo `echo \\`echo a | cat\\` | cat`",
  "echo é😀 | cat; ! ! echo a | cat",
  "time\necho a",
])("%j means what it means in bash", async (command) => {
  const { text, code, cwd } = await run(command);
  const plain = spawnSync("bash", ["-o", "pipefail", "-c", command], { cwd, encoding: "utf8" });
  expect([code, text("stdout")]).toEqual([plain.status, plain.stdout]);
});

test("any text gives a script that still holds it", () => {
  const token = fc.constantFrom(..."| || ; & ( ) { } $( ${ ' \" ` \\ # if fi do done [[ ]] << a".split(" "), " ", "\n");
  fc.assert(
    fc.property(fc.string({ unit: token, maxLength: 30 }), (command) => toScript(command).length >= command.length),
    { seed: 1, numRuns: 3000 },
  );
});

test("guards never turn a valid command into a syntax error", () => {
  const { command } = fc.letrec((tie) => ({
    command: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("a", "test 'x|y'", "b 2>&1", 'c "$d"', "[[ a|b ]]", "e=1"),
      fc
        .tuple(tie("command"), fc.constantFrom(" | ", "|", "; ", "\n", " && ", " ||\n", " & "), tie("command"))
        .map((parts) => parts.join("")),
      fc
        .tuple(
          fc.constantFrom("( % )", "{ %; }", 'x "$( % )"', "if a; then %; fi", "while %; do a; done > f"),
          tie("command"),
        )
        .map(([form, inner]) => form.split("%").join(inner)),
    ),
  }));
  const isValid = (script) => spawnSync("bash", ["-n", "-c", script]).status === 0;
  fc.assert(
    fc.property(command, (text) => isValid(toScript(text)) || !isValid(text)),
    { seed: 1, numRuns: 200 },
  );
});
