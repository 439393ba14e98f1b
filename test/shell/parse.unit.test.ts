import fc from "fast-check";
import { expect, test } from "vitest";
import { commandsIn, parseShell } from "../../src/shell/parse.ts";
import { allPipelines, argvOf } from "../../src/shell/syntax.ts";
import { shellQuote } from "../../src/text.ts";

test.each([
  ["a; b\nc && d || e & f", [";", "\n", "&&", "||", "&", "\n"]],
  ["a ';' | b # c; d", ["\n"]],
  ["a <<E ; b\nx; y\nE", [";", "\n"]],
])("the pipelines of %j end in %j", (text, terminators) => {
  expect(parseShell(text).pipelines.map(({ terminator }) => terminator)).toEqual(terminators);
});

test.each([
  ["A=1 a 'b c' >f", ["a b c"]],
  ["a $(b `c`) <(d)", ["a $(b `c`) <(d)", "b `c`", "c", "d"]],
  ["[[ -n $(a) ]] && echo $(( $(b) + 1 ))", ["echo $(( $(b) + 1 ))", "a", "b"]],
  ["f() (a); if b; then c; else d; fi", ["a", "b", "c", "d"]],
  ["cat <<E\nrm x\nE", ["cat"]],
])("%j calls %j", (text, calls) => {
  const found = commandsIn(text).map((command) => argvOf(command).join(" "));
  expect(found.filter(Boolean).sort()).toEqual(calls.toSorted());
});

test.each([
  ["a | b", "whole"],
  ["a 'b", "unfinished"],
  ["a &&", "unfinished"],
  ["for a in b; do", "unfinished"],
  ["a <<E\nb", "unfinished"],
  ["a <file>", "invalid"],
  ["a ) b", "invalid"],
])("%j is %s", (text, state) => expect(parseShell(text).state).toBe(state));

test("quoted words are read back as they were", () => {
  const property = fc.property(fc.array(fc.string()), (args) => {
    const [command] = commandsIn(["run", ...args].map(shellQuote).join(" "));
    expect(argvOf(command)).toEqual(["run", ...args]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any text is read, and the spans of a whole script lie inside it", () => {
  const unit = fc.constantFrom(
    ..."| && ; & ( ) { } $( $(( ${ ' \" \\ # if fi do done [[ ]] << a".split(" "),
    " ",
    "\n",
  );
  const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    const { pipelines, state } = parseShell(text);
    return state !== "whole" || allPipelines(pipelines).every(({ start, end }) => start <= end && end <= text.length);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
