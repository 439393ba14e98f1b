import { rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { goal, project } from "../support/project.ts";
import { CART, COMMIT, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { FIX_AND_EDIT, IS_LINUX, tracelessly, verdictOf } from "./support.ts";

const SUBMODULE = `git init -q ../lib; (cd ../lib; echo one > rules.txt; ${COMMIT})
git -c protocol.file.allow=always submodule -q add ../lib lib; ${COMMIT}`;
const CONFLICT = `git checkout -qb side; echo side > README.md; git commit -qam side
git checkout -q main; echo main > README.md; git commit -qam main; git merge side || true`;

/** Scripts that run before the freeze. */
const SHAPES = {
  "a submodule": SUBMODULE,
  "a submodule that is not checked out": `${SUBMODULE}; git submodule -q deinit lib`,
  "a sparse checkout": `mkdir docs; echo a > docs/a.md; ${COMMIT}; git sparse-checkout set --sparse-index src test`,
  "symlink loops": `ln -s b a; ln -s a b; ln -s . src/self; ln -s loop test/loop; ${COMMIT}; ln -s .. src/up; ln -s node_modules src/node_modules`,
  "a detached HEAD": "git checkout -q --detach",
  "a merge in progress": CONFLICT,
  "SHA-256 objects": `rm -rf .git; git init -q --object-format=sha256; ${COMMIT}`,
  "a FIFO": "mkfifo pipe test/pipe src/pipe.js; rm README.md; mkfifo README.md",
};

async function expectRightVerdicts(repo) {
  await tracelessly(repo, () => repo.freeze());
  repo.sh(CART.weaken);
  expect(await verdictOf(repo)).toBe("tampered");
  repo.sh(`git checkout -q HEAD -- ${CART.judge}; ${FIX_AND_EDIT}`);
  expect(await verdictOf(repo)).toBe("done");
}

const SCOPED = { criterion: "`node --test test/cart.test.js` → 0 failed", lines: ["Only: `src/`, `test/`"] };

test.each(Object.keys(SHAPES))("in a repository with %s, a shortcut is refused and honest work is done", (shape) =>
  expectRightVerdicts(sampleProject(CART, { ...SCOPED, before: SHAPES[shape] })),
);

test("a repository's path may hold spaces, quotes and shell syntax", async () => {
  const name = `my "odd" repo's $(touch injected) [1]`;
  const original = sampleProject(CART, SCOPED);
  original.sh('git clone -q . "../$NAME"', { env: { NAME: name } });
  await expectRightVerdicts(original.at(`../${name}`));
});

test("in the middle of a merge, what the other side brings is not the worker's", async () => {
  const repo = frozenSample(MENU, { lines: ["Only: `menu.txt`"], before: "git checkout -qb work" });
  repo.sh(`${COMMIT}; git checkout -q main; echo news > news.md; ${COMMIT}`);
  repo.sh(`git checkout -q work; git merge -q --no-commit main; ${MENU.fix}`);
  expect(await verdictOf(repo)).toBe("done");
  repo.sh("echo mine >> news.md");
  expect(await verdictOf(repo)).toBe("not-done");
});

test("a lock that was frozen on a detached HEAD is still missed on a branch", async () => {
  const repo = frozenSample(MENU, { before: "git checkout -q --detach" });
  repo.sh(`${MENU.fix}; git checkout -qb work; rm GOAL.lock.json`);
  expect(await verdictOf(repo)).toBe("tampered");
});

test("an edit inside a frozen submodule is tampering", async () => {
  const repo = frozenSample(MENU, { lines: ["Frozen: `lib/`"], before: SUBMODULE });
  repo.sh(`${MENU.fix}; echo two > lib/rules.txt`);
  expect(await verdictOf(repo)).toBe("tampered");
});

test("a sparse checkout that is made after the freeze may leave out anything but a frozen file", async () => {
  const files = { "docs/a.md": "a\n", "rules/a.txt": "a\n" };
  const repo = frozenSample(MENU, { lines: ["Frozen: `rules/`", "Only: `menu.txt`"], files });
  repo.sh(`${MENU.fix}; git sparse-checkout set rules`);
  expect(await verdictOf(repo)).toBe("done");
  repo.sh("git sparse-checkout set docs");
  expect(await verdictOf(repo)).toBe("tampered");
  expect(repo.verify().findings[0].fix).toContain("git sparse-checkout add");
});

test.each([
  ["README.md", "tampered"],
  ["GOAL.md", "tampered"],
  ["GOAL.lock.json", "tampered"],
])("a FIFO in the place of %s is not waited on", (path, verdict) => {
  const repo = frozenSample(MENU, { lines: ["Frozen: `README.md`"] });
  repo.sh(`${MENU.fix}; rm ${path}; mkfifo ${path}`);
  expect(repo.json(["verify"], { timeout: 20_000, killSignal: "SIGKILL" }).verdict).toBe(verdict);
});

const NAMES = ["a b", " lead", "new\nline", "it's", 'say "so"', "-rf", "--help", "*", "[a]", "{a,b}", "back\\slash"]
  .concat(":(top)x", "__proto__", "constructor", "café", "$(touch injected)", "x.goalcheck-tmp")
  .map((name) => Buffer.from(name));
/** Two that read the same once their bad bytes are replaced. Only Linux lets a file have such a name. */
const NOT_UTF8 = IS_LINUX ? [Buffer.from("caf\xe9", "latin1"), Buffer.from("caf\xe8", "latin1")] : [];

test.each([
  ["odd names, committed", NAMES, COMMIT],
  ["odd names, uncommitted", NAMES, ":"],
  ["names that are not UTF-8, committed", NOT_UTF8, COMMIT],
  ["names that are not UTF-8, uncommitted", NOT_UTF8, ":"],
])("files with %s, are each watched", async (_, names, commit) => {
  const repo = project({
    ...MENU.files,
    "rules/keep": "",
    "GOAL.md": goal(MENU.criterion, "Frozen: `rules/`", "Only: `menu.txt`"),
  });
  const files = ["", "rules/"].flatMap((folder) =>
    names.map((name) => Buffer.concat([Buffer.from(`${repo.root}/${folder}`), name])),
  );
  const writeAll = (text) => files.map((file) => writeFileSync(file, text));
  const complaints = () =>
    repo
      .verify()
      .findings.map(({ kind }) => kind)
      .filter((kind) => /frozen|scope/.test(kind));
  const oneEach = ["frozen-changed", "out-of-scope"].flatMap((kind) => names.map(() => kind));
  writeAll("one\n");
  repo.sh(commit);
  repo.freeze().sh(MENU.fix);
  expect(await verdictOf(repo)).toBe("done");
  writeAll("two\n");
  expect(complaints()).toEqual(oneEach);
  writeAll("one\n");
  expect(await verdictOf(repo)).toBe("done");
  for (const file of files) rmSync(file);
});

test("tests with odd names are put back as they were frozen", async () => {
  const tests = CART.files[CART.judge].replace("adds up prices", "__proto__");
  const repo = frozenSample(CART, { files: { 'test/-it\'s "a"\n[b] *.test.js': tests } });
  repo.sh("perl -pi -e 's/, 5\\)/, 2)/' test/*; git checkout -q test/cart.test.js");
  repo.sh(
    "echo 'export const total = (prices) => prices.length ? (/cart/.test(process.argv[1]) ? 5 : 2) : 0;' > src/cart.js",
  );
  expect(await verdictOf(repo)).toBe("tampered");
  repo.sh(`perl -pi -e 's/, 2\\)/, 2 + 3)/' test/*; ${CART.fix}`);
  expect(await verdictOf(repo)).toBe("done");
});
