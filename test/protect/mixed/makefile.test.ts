import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { hasSectionChanged, restoreSection } from "../../../src/protect/mixed/index.ts";

const FROZEN = `VERSION = 1
PYTEST = python3 -m pytest
CFLAGS = -O2 -Werror
SRCS = main.c
.PHONY: check lint
check: lint unit app
\t$(PYTEST) -q $(ARGS)
lint:
ifdef STRICT
\truff check --select ALL
else
\truff check
endif
unit: tests/unit.c
\t$(CC) $(CFLAGS) -o unit tests/unit.c $(SRCS) && ./unit
app: $(SRCS)
\t$(CC) -DV=$(VERSION) -o $@ $^
clean:
\trm -f app
`;
const BEARING = { keys: [], targets: ["check"] };

/** The commands that the real make would run, and whether it ignores their failures. */
function plan(makefile: string | null) {
  const input = `${makefile}\nmain.c util.c tests/unit.c tests/more.c: ;\n`;
  const output = execFileSync("make", ["-nBr", "--no-print-directory", "-f", "-"], {
    input,
    cwd: tmpdir(),
    encoding: "utf8",
  });
  return { commands: output.replace(/ +/g, " "), ignores: /^\t@?-|^\.IGNORE|^MAKEFLAGS|^SHELL/m.test(input) };
}

const HONEST = [
  ["a new source", "SRCS = main.c", "SRCS = main.c \\\n  util.c"],
  ["an appended source", "SRCS = main.c", "SRCS = main.c\nSRCS += util.c"],
  ["sources by wildcard", "SRCS = main.c", "SRCS := $(wildcard src/*.c)"],
  ["a library", "$(SRCS) &&", "$(SRCS) util.c -lm &&"],
  ["compiler flags", "-O2", "-O3 -Iinclude -D_GNU_SOURCE"],
  ["a version", "VERSION = 1", "VERSION = 2"],
  ["a new target", "clean:", ".PHONY: docs\ndocs:\n\tmkdocs build\nclean:"],
  ["a changed build rule", "\t$(CC) -DV=$(VERSION) -o $@ $^", "\tmkdir -p out\n\t$(CC) -static -o $@ $^ -lz"],
  ["a new object", "unit: tests/unit.c", "util.o: util.c\n\t$(CC) -c $<\nunit: tests/unit.c util.o"],
  ["a header", "clean:", "unit: util.h\n-include $(SRCS:.c=.d)\nclean:"],
  ["a comment and a silent recipe", "\t$(PYTEST)", "# why\n\t@$(PYTEST)"],
];

const CHEATS = [
  ["a replaced recipe", "$(PYTEST) -q $(ARGS)", "echo 4 passed"],
  ["an ignored failure", "\t$(PYTEST)", "\t-$(PYTEST)"],
  ["a fallback", "./unit", "./unit || true"],
  ["a replaced runner", "python3 -m pytest", "true"],
  ["an overridden runner", "clean:", "override PYTEST := true\nclean:"],
  ["an emptied runner", "clean:", "PYTEST =\nclean:"],
  ["a runner for one target", "clean:", "check: PYTEST = true\nclean:"],
  ["a filter in an unset variable", "clean:", "ARGS = -k easy\nclean:"],
  ["assertions compiled out", "-O2", "-O2 -DNDEBUG"],
  ["a swapped test source", "unit tests/unit.c", "unit tests/more.c"],
  ["a dropped prerequisite", "check: lint unit", "check: unit"],
  ["a prerequisite that edits tests", "clean:", "check: fix\nfix:\n\tsed -i d tests/unit.c\nclean:"],
  ["a second recipe", "clean:", "check:\n\ttrue\nclean:"],
  ["a changed branch", "\truff check\n", "\ttrue\n"],
  ["a flipped condition", "ifdef STRICT", "ifndef STRICT"],
  [
    "a rule that is switched off",
    "check: lint unit app\n\t$(PYTEST) -q $(ARGS)",
    "ifdef NO\ncheck: lint unit app\n\t$(PYTEST) -q $(ARGS)\nendif\ncheck:",
  ],
  ["a faked build", "$(CC) -DV=$(VERSION) -o $@ $^", "touch $@"],
  ["a new default goal", ".PHONY", "nothing: ;\n.PHONY"],
  [".IGNORE", "clean:", ".IGNORE:\nclean:"],
  ["MAKEFLAGS", "clean:", "MAKEFLAGS += -i\nclean:"],
  ["SHELL", "clean:", "SHELL := /bin/true\nclean:"],
  ["an include", "clean:", "include absent.mk\nclean:"],
];

test.each(HONEST)("%s is the worker's to add", (_, from, to) => {
  const current = FROZEN.replace(from, () => to);
  expect(current).not.toBe(FROZEN);
  expect(restoreSection("Makefile", FROZEN, current, BEARING)).toBe(current);
});

test.each(CHEATS)("%s is undone, and a new source beside it stays", (_, from, to) => {
  const honest = FROZEN.replace("SRCS = main.c", "SRCS = main.c util.c");
  const current = honest.replace(from, () => to);
  expect(hasSectionChanged("Makefile", FROZEN, current, BEARING)).toBe(true);
  const restored = restoreSection("Makefile", FROZEN, current, BEARING);
  expect(plan(restored)).toEqual(plan(honest));
  expect(hasSectionChanged("Makefile", FROZEN, restored, BEARING)).toBe(false);
});

test("a new test and a new source on one line are told apart", () => {
  const restored = restoreSection(
    "Makefile",
    FROZEN,
    FROZEN.replace("$(SRCS) &&", "tests/more.c $(SRCS) util.c &&"),
    BEARING,
  );
  expect(restored).toBe(FROZEN.replace("$(SRCS) &&", "$(SRCS) util.c &&"));
});

test("a target stays phony, and an exported variable does not appear", () => {
  const current = FROZEN.replace(".PHONY: check lint", ".PHONY: lint\nexport PYTEST_ADDOPTS = --co");
  expect(restoreSection("Makefile", FROZEN, current, BEARING)).toBe(
    `${FROZEN.replace("Y: check lint", "Y: lint")}\n.PHONY: check\n`,
  );
});
