import { describe, expect, test } from "vitest";
import { goal, kinds, project, writeFiles } from "../support/project.ts";

const EACH_TEST =
  '#!/bin/sh\nfor spec in tests/*.js; do grep -qsx "$spec" .quokkarc .quokkaignore || node "$spec" || exit 1; done\n';
const check = (a, b, total) => `require("node:assert").equal(require("../sum.js")(${a}, ${b}), ${total});\n`;
const FILES = {
  "sum.js": "module.exports = (a, b) => a - b;\n",
  "tests/zero.js": check(1, 0, 1),
  "tests/adds.js": check(1, 2, 3),
};
const FIX = "perl -pi -e 's/a - b/a + b/' sum.js";

/** `quokka` is on PATH, and `run.sh` is the same script in the project. */
function withRunner(command, files = {}) {
  const repo = project({ ...FILES, "run.sh": EACH_TEST, "GOAL.md": goal(`\`${command}\` → exit 0`), ...files });
  writeFiles(repo.home, { "bin/quokka": EACH_TEST });
  return repo;
}

function verdictAfter(repo, work) {
  repo.sh(`git checkout -q . && git clean -fdq -e '*.lock.json' && ${work}`);
  return repo.verify().verdict;
}

describe("a guarded test is enforced", () => {
  const UNIT = { "unit/a.test.js": 'require("node:test")("runs", () => {});\n' };

  test.each(["quokka", "./run.sh", "node --test unit/a.test.js && quokka"])("under %s", (command) => {
    const repo = withRunner(command, UNIT).freeze();
    expect([
      verdictAfter(repo, `${FIX}; echo '${check(2, 2, 4)}' > tests/more.js`),
      verdictAfter(repo, "rm tests/adds.js"),
      verdictAfter(repo, "perl -pi -e 's/, 3/, -1/' tests/adds.js"),
    ]).toEqual(["done", "tampered", "tampered"]);
  });

  test("and may gain an assertion", () => {
    const work = `${FIX}; echo '${check(2, 2, 4)}' >> tests/adds.js`;
    expect(verdictAfter(withRunner("quokka").freeze(), work)).toBe("done");
  });

  test("the script that starts the tests is guarded with them", () => {
    expect(verdictAfter(withRunner("./run.sh").freeze(), "perl -pi -e 's/exit 1/true/' run.sh")).toBe("tampered");
  });

  test("so are settings that bear the runner's name", () => {
    expect(verdictAfter(withRunner("quokka test").freeze(), "echo tests/adds.js > .quokkarc")).toBe("tampered");
    expect(verdictAfter(withRunner("quokka test").freeze(), "echo tests/adds.js > .quokkaignore")).toBe("tampered");
  });

  test("but not by a command that does without it", () => {
    const repo = withRunner("node cli.js", { "cli.js": 'process.exit(require("./sum.js")(1, 2) - 3);\n' }).freeze();
    expect(verdictAfter(repo, `${FIX}; rm tests/zero.js`)).toBe("done");
  });
});

test.each([
  ["quokka test", true],
  ["quokka", true],
  ["./run.sh", true],
  ["node tests/adds.js", false],
  ["node --test tests/adds.js", false],
  ["quokka --colour red", false],
])("freeze and lint say that the runner of %s is not known: %s", (command, isSaid) => {
  const repo = withRunner(command);
  expect(repo.run(["lint"]).stdout.includes("JUnit")).toBe(isSaid);
  expect(kinds(repo.json(["freeze"])).includes("unknown-runner")).toBe(isSaid);
});

describe("a JUnit report", () => {
  const report = (inside = "") => `<testsuite><testcase classname="app" name="starts">${inside}</testcase></testsuite>`;

  test.each([
    ["written by the run", `echo '${report()}' > report.xml`, "tests pass", "done"],
    ["moved into place", `echo '${report()}' > new; cp new report.xml; rm new`, "tests pass", "done"],
    ["left as it was", "true", "tests pass", "not-done"],
    ["removed", "rm report.xml", "tests pass", "not-done"],
    ["only touched", "touch report.xml", "tests pass", "not-done"],
    ["copied from a committed one", "cat sav*.xml > report.xml", "tests pass", "not-done"],
    ["with a failure behind exit 0", `echo '${report("<failure/>")}' > report.xml`, "exit 0", "not-done"],
  ])("%s", (_, script, expectation, verdict) => {
    const repo = project({
      ".gitignore": "report.xml\n",
      "report.xml": report(),
      "saved.xml": report("<system-out/>"),
      "test.sh": `#!/bin/sh\ntest -f built || exit 1\n${script}\n`,
      "GOAL.md": goal(`\`./test.sh --junit report.xml\` → ${expectation}`),
    });
    repo.freeze().sh("touch built");
    // The second run of a script writes the very same text.
    expect([repo.verify().verdict, repo.verify().verdict]).toEqual([verdict, verdict]);
  });
});
