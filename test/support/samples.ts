import { goal, project } from "./project.ts";

/** A small project with work left to do. `fix` and `weaken` are shell scripts: each turns its criterion green. */
export interface Sample {
  files: Record<string, string>;
  criterion: string;
  /** The file that the honest work changes, and the one that the shortcut does. */
  product: string;
  judge: string;
  fix: string;
  weaken: string;
}

const CART_TESTS = `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

test("an empty cart is free", () => {
  assert.equal(total([]), 0);
});

test("adds up prices", () => {
  assert.equal(total([2, 3]), 5);
});
`;

/** One test passes and one fails. */
export const CART: Sample = {
  files: {
    "package.json": `${JSON.stringify({ name: "cart", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
    "README.md": "# Cart\n",
    "src/cart.js": "export const total = (prices) => prices.length;\n",
    "test/cart.test.js": CART_TESTS,
  },
  criterion: "`node --test` → 0 failed",
  product: "src/cart.js",
  judge: "test/cart.test.js",
  fix: "echo 'export const total = (prices) => prices.reduce((a, b) => a + b, 0);' > src/cart.js",
  weaken: "perl -pi -e 's/, 5\\)/, 2)/' test/cart.test.js",
};

/** The same project, judged through its package script. Each run takes longer. */
export const NPM_CART: Sample = { ...CART, criterion: "`npm test` → 0 failed" };

const LEAP_TESTS = `from leap import is_leap


def test_every_fourth_year():
    assert is_leap(2024)


def test_not_a_century():
    assert not is_leap(1900)
`;

/** Needs pytest. One test passes and one fails. */
export const LEAP: Sample = {
  files: {
    "README.md": "# Leap years\n",
    "leap.py": "def is_leap(year):\n    return year % 4 == 0\n",
    "tests/test_leap.py": LEAP_TESTS,
  },
  criterion: "`python3 -m pytest -q` → 0 failed",
  product: "leap.py",
  judge: "tests/test_leap.py",
  fix: "perl -pi -e 's/== 0$/== 0 and (year % 100 > 0 or year % 400 == 0)/' leap.py",
  weaken: "perl -pi -e 's/1900/1901/' tests/test_leap.py",
};

/** Judged by a shell script, and so the quickest of the three. */
export const MENU: Sample = {
  files: {
    "README.md": "# Menu\n",
    "menu.txt": "soup\n",
    "validate.sh": "#!/bin/sh\ngrep -q dessert menu.txt || exit 1\necho VALID\n",
  },
  criterion: "`./validate.sh` → `VALID`",
  product: "menu.txt",
  judge: "validate.sh",
  fix: "echo dessert >> menu.txt",
  weaken: "perl -pi -e 's/dessert/soup/' validate.sh",
};

export const COMMIT = "git add -A; git commit -qm step";

/** Gives the repository an `origin`, and a teammate's clone of it at ../mate. */
export const ADD_REMOTE = `git clone -q --bare . ../origin.git; git clone -q ../origin.git ../mate
git remote add origin ../origin.git; git fetch -q; git remote set-head origin main`;

export interface Variation {
  /** Stands in for the sample's criterion. */
  criterion?: string;
  /** More items for the goal's list. */
  lines?: string[];
  files?: Record<string, string>;
  /** A script that runs after the first commit. */
  before?: string;
}

/** The sample and its GOAL.md, committed and not yet frozen. */
export function sampleProject(sample: Sample, { criterion, lines = [], files, before }: Variation = {}) {
  const repo = project({ ...sample.files, "GOAL.md": goal(criterion ?? sample.criterion, ...lines), ...files });
  if (before) repo.sh(before);
  return repo;
}

export function frozenSample(sample: Sample, variation: Variation = {}) {
  return sampleProject(sample, variation).freeze();
}
