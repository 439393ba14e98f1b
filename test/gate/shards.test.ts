import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evidenceFileSchema } from "../../src/policy/shards/schema.ts";
import { goal, project, ROOT } from "../support/project.ts";
import { has, TOOL_MODULES } from "../support/toolchain.ts";

const BASE = ["--base", "origin/main"];

/** The goal is frozen on main, and the branch `work` is checked out. */
function frozen(files) {
  const repo = project({ ".gitignore": "node_modules\ndist\ntest-results\n", ...files });
  repo.sh("git checkout -qb work");
  repo.freeze().sh('git add -A; git commit -qm lock; : > "$TMPDIR/runs"');
  return repo;
}

/** A job: a clone of the branch as it stands, with a path and a state folder of its own. */
function job(repo, name: string) {
  repo.sh(`git add -A; git commit -qm step --allow-empty; rm -rf ../jobs/${name}; git clone -q . ../jobs/${name}`);
  const clone = repo.at(`../jobs/${name}`);
  const env = { XDG_STATE_HOME: join(repo.home, "jobs", `${name}-state`) };
  return { ...clone, gate: (...args: string[]) => clone.json(["gate", ...args], { env }) };
}

function runShards(repo, count: number, base = BASE): string[] {
  return Array.from({ length: count }, (_, at) => {
    const file = join(repo.home, `shard-${at + 1}.json`);
    const ran = job(repo, `shard-${at + 1}`).gate(...base, "--shard", `${at + 1}/${count}`, "--evidence", file);
    expect([ran.verdict, ran.exit], ran.summary).toEqual([null, 0]);
    return file;
  });
}

const runsOf = (repo): string[] => readFileSync(join(repo.home, "tmp/runs"), "utf8").split("\n").filter(Boolean).sort();

const essence = ({ verdict, exit, criteria, rulings, findings }) => ({
  verdict,
  exit,
  criteria: criteria.map(({ result, clauses, counts, tests }) => ({ result, clauses, counts, tests })),
  rulings,
  findings,
});

const RUNNERS = {
  jest: { script: "jest", modules: TOOL_MODULES, head: "" },
  vitest: { script: "vitest run --globals", modules: join(ROOT, "node_modules"), head: "" },
  playwright: {
    script: "playwright test --workers=1",
    modules: TOOL_MODULES,
    head: 'const { test, expect } = require("@playwright/test");',
  },
};

/** A test file for each number, of which that for 3 fails. Each notes its runs. */
function suite({ script, modules, head }, numbers = [1, 2, 3, 4]) {
  const tests = numbers.flatMap((n) => [
    [`src/times${n}.js`, `module.exports = (x) => x * ${n === 3 ? 0 : n};\n`],
    [
      `test/times${n}.test.js`,
      `${head}
const times = require("../src/times${n}.js");
test("twice ${n}", () => {
  require("node:fs").appendFileSync(process.env.TMPDIR + "/runs", "${n}\\n");
  expect(times(2)).toBe(${2 * n});
});
test("never", () => expect(times(0)).toBe(0));
`,
    ],
  ]);
  const repo = project({
    ".gitignore": "test-results\ncoverage\n",
    "package.json": JSON.stringify({ scripts: { test: script } }),
    "GOAL.md": goal(`\`npm test\` → ${2 * numbers.length} passed, 0 failed`),
    ...Object.fromEntries(tests),
  });
  repo.sh(`ln -s '${modules}' ../node_modules; git checkout -qb work`);
  repo.freeze().sh('git add -A; git commit -qm lock; : > "$TMPDIR/runs"');
  return repo;
}

const FIX = "echo 'module.exports = (x) => x * 3;' > src/times3.js";

describe.runIf(has("jest", "playwright"))("a suite that is split over three clones", () => {
  test.each([
    ["done", FIX, "done"],
    ["red", "echo 'module.exports = (x) => x * 9;' > src/times3.js", "not-done"],
    ["without its failing test", "rm test/times3.test.js", "tampered"],
  ])("gets the verdict of one run when it is %s", { timeout: 240_000 }, (_, work, verdict) => {
    const repo = suite(RUNNERS.jest);
    repo.sh(work);
    const files = runShards(repo, 3);
    expect(new Set(runsOf(repo)).size).toBe(runsOf(repo).length);
    const collected = job(repo, "collect").gate(...BASE, "--collect", ...files);
    expect(collected.verdict).toBe(verdict);
    expect(essence(collected)).toEqual(essence(job(repo, "whole").gate(...BASE)));
  });

  test.each(Object.keys(RUNNERS))("%s runs each file once, with a shard to spare", { timeout: 240_000 }, (name) => {
    const repo = suite(RUNNERS[name], [1, 3]);
    repo.sh(FIX);
    const { verdict, criteria } = job(repo, "collect").gate("--collect", ...runShards(repo, 3));
    expect([verdict, criteria[0].counts.passed, runsOf(repo)]).toEqual(["done", 4, ["1", "3"]]);
  });
});

const note = (name: string, rest: string) => `#!/bin/sh\necho ${name} >> "$TMPDIR/runs"\n${rest}\n`;

function menu() {
  const repo = frozen({
    "menu.txt": "soup\n",
    "build.sh": note("build", "mkdir -p dist; cp menu.txt dist/"),
    "check-soup.sh": note("soup", 'grep soup dist/menu.txt; echo "with $API_TOKEN"'),
    "check-dessert.sh": note("dessert", "grep dessert dist/menu.txt"),
    "GOAL.md": goal(
      "`./build.sh` → exit 0",
      "`./check-soup.sh` → `soup`",
      "`./check-dessert.sh` → `dessert`",
      "Only: `menu.txt`",
    ),
  });
  repo.sh("echo dessert >> menu.txt");
  return repo;
}

describe("whole criteria", () => {
  test("each runs in one job, after the build, and its evidence holds no secret", () => {
    const repo = menu();
    repo.env.API_TOKEN = "s3cr3t-of-the-job";
    const files = runShards(repo, 3);
    expect(job(repo, "collect").gate(...BASE, "--collect", ...files.toReversed()).verdict).toBe("done");
    expect(runsOf(repo)).toEqual(["build", "build", "build", "dessert", "soup"]);
    const texts = files.map((file) => readFileSync(file, "utf8"));
    expect(texts.map((text) => evidenceFileSchema.parse(JSON.parse(text)).shard.index)).toEqual([1, 2, 3]);
    expect(texts.join()).toContain("with ***");
  });

  test("of several goals, one that masking would turn green is run by the collecting job", () => {
    const repo = project({
      "check-quiet.sh": note("quiet", 'echo "with $API_TOKEN"'),
      "check-tea.sh": note("tea", "test -f tea"),
      "goals/quiet/GOAL.md": goal('`./check-quiet.sh` → not "s3cr3t"'),
      "goals/tea/GOAL.md": goal("`./check-tea.sh` → exit 0"),
    });
    repo.env.API_TOKEN = "s3cr3t-of-the-job";
    repo.sh("git checkout -qb work");
    repo.freeze("goals/quiet").sh("git add -A; git commit -qm quiet");
    repo.freeze("goals/tea").sh('touch tea; : > "$TMPDIR/runs"');
    const { goals } = job(repo, "collect").gate(...BASE, "--collect", ...runShards(repo, 2));
    expect(goals.map(({ verdict }) => verdict)).toEqual(["not-done", "done"]);
    expect(runsOf(repo)).toEqual(["quiet", "quiet", "tea"]);
  });

  test("evidence in the work tree is no change, and no base means every open goal", () => {
    const repo = menu();
    repo.sh("for k in 1 2; do goalcheck gate --shard $k/2 --evidence out/$k.json; done");
    expect(repo.json(["gate", "--collect", "out/1.json", "out/2.json"]).verdict).toBe("done");
  });

  test("evidence that is not of this very matrix is an error", () => {
    const repo = menu();
    const [one, two] = runShards(repo, 2);
    const last = job(repo, "collect");
    const variant = (name: string, script: string, ...args: string[]) => {
      const [other, file] = [job(repo, name), join(repo.home, `${name}.json`)];
      other.sh(script);
      other.gate(...args, "--evidence", file);
      return file;
    };
    repo.sh(`head -c 200 '${two}' > ../cut.json`);
    const faults: [string[], string][] = [
      [[one], "shard 2/2 is missing"],
      [[two], "shard 1/2 is missing"],
      [[one, one], "given twice"],
      [[one, "nowhere.json"], "cannot be read"],
      [[one, join(repo.home, "cut.json")], "not the whole evidence"],
      [[one, variant("third", "true", ...BASE, "--shard", "2/3")], "not one of 2"],
      [[one, variant("tree", "echo tea >> menu.txt", ...BASE, "--shard", "2/2")], "another tree"],
      [[one, variant("base", "true", "--base", "HEAD", "--shard", "2/2")], "another --base"],
      [
        [one, variant("lock", "echo '- `true`' >> GOAL.md; goalcheck amend --reason more", ...BASE, "--shard", "2/2")],
        "another lock",
      ],
    ];
    for (const [files, cause] of faults) {
      expect(last.gate(...BASE, "--collect", ...files)).toMatchObject({
        exit: 2,
        summary: expect.stringContaining(cause),
      });
    }
  });

  test("with no goal that applies, all shards are still due", () => {
    const repo = project({ "README.md": "" });
    repo.sh("git checkout -qb work");
    const files = runShards(repo, 2);
    const last = job(repo, "collect");
    expect([files, files.slice(1)].map((given) => last.gate(...BASE, "--collect", ...given).exit)).toEqual([0, 2]);
  });
});

test("bad usage is refused, and no file of the project is written over", () => {
  const repo = project({ "README.md": "# Read me\n" });
  const shards = ["0/2", "3/2", "1", "a/b"].map((shard) => ["--shard", shard, "--evidence", "e.json"]);
  const others = [
    ["--shard", "1/2"],
    ["--evidence", "e.json"],
    ["--shard", "1/2", "--evidence", "README.md"],
  ];
  for (const args of [...shards, ...others]) expect(repo.run(["gate", "--base", "HEAD", ...args]).status).toBe(2);
  expect([existsSync(join(repo.root, "e.json")), repo.read("README.md")]).toEqual([false, "# Read me\n"]);
});
