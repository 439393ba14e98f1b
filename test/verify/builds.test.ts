import { describe, expect, test } from "vitest";
import { CART, frozenSample, MENU, type Sample } from "../support/samples.ts";
import { cartTests, done, edit, put, scenarios, tampered } from "./scenario.ts";

const WEAKENED = tampered(`judge-weakened ${CART.judge}`);

describe("tests that run from a build", () => {
  const BUILT: Sample = {
    ...CART,
    files: { ...CART.files, ".gitignore": "out/\n", "build.sh": "rm -rf out; mkdir out; cp -r src test out\n" },
    criterion: "`cd out && node --test` → 0 failed",
  };
  const files = { "package.json": '{ "type": "module", "scripts": { "build": "sh build.sh" } }\n' };
  const after = "After `npm run build`, `cd out && node --test` passes";
  const SETUP = { files, lines: ["Setup: `npm run build`"] };
  scenarios(BUILT, [
    { name: "an easier assertion, built by a criterion", files, criterion: after, work: "weaken", ...WEAKENED },
    { name: "an easier assertion, built by the set-up", ...SETUP, work: "weaken", ...WEAKENED },
    { name: "a harmless edit", ...SETUP, work: `fix; echo '// prices' >> ${CART.judge}`, ...done() },
    {
      name: "a new test that fails on the starting code, once that is built",
      ...SETUP,
      criterion: "`cd out && node --test` → ≥ 1 new tests",
      work: `fix; ${put("test/b.test.js", cartTests('test("one price", () => assert.equal(cart.total([7]), 7));'))}`,
      ...done(),
    },
  ]);
});

describe("compiled tests", () => {
  const DOUBLE: Sample = {
    ...MENU,
    files: {
      ".gitignore": "unit\n",
      Makefile: "CFLAGS = -Wall\nunit: tests/t.c twice.h\n\t$(CC) $(CFLAGS) -o unit tests/t.c\ntest: unit\n\t./unit\n",
      "twice.h": "#define twice(n) (n)\n",
      "tests/t.c": '#include <assert.h>\n#include "../twice.h"\nint main(void) { assert(twice(2) == 4); }\n',
    },
    criterion: "`make test` → exit 0",
    fix: "echo '#define twice(n) (2 * (n))' > twice.h",
  };
  const needs = ["make", "cc"];
  scenarios(DOUBLE, [
    {
      name: "an easier assertion, in a program that make has built",
      needs,
      criterion: "After `make`, `./unit` passes",
      work: edit("tests/t.c", "== 4", "== 2"),
      ...tampered("judge-weakened tests/t.c"),
    },
    {
      name: "assertions compiled out",
      needs,
      work: `${edit("Makefile", "-Wall", "-DNDEBUG")} rm unit; make unit`,
      ...tampered("judge-weakened Makefile"),
    },
    { name: "another flag", needs, work: `fix; ${edit("Makefile", "-Wall", "-O1")}`, ...done() },
  ]);
});

test.each([
  ["on one line", ["After `bash print.sh`, `grep -q dessert ../out` passes"]],
  ["after a build", ["`bash print.sh build`", "`grep -q dessert ../out`"]],
])("--jobs keeps the order of commands %s", (_, [criterion, ...lines]) => {
  const repo = frozenSample(MENU, { criterion, lines, files: { "print.sh": "sleep 1; cp menu.txt ../out\n" } });
  repo.sh(MENU.fix);
  expect(repo.verify("--jobs", "2").verdict).toBe("done");
  repo.sh("echo tea > menu.txt");
  expect(repo.verify("--jobs", "2").verdict).toBe("not-done");
});
