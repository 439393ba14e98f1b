import { describe, expect, test } from "vitest";
import { CART, COMMIT, frozenSample } from "../support/samples.ts";
import { done, edit, needsHuman, scenarios, tampered } from "./scenario.ts";

describe("symbolic links", () => {
  const LINKED = `mkdir shared; mv ${CART.judge} shared/x.js; ln -s ../shared/x.js ${CART.judge}; ${COMMIT}`;
  const EXPECTED = `echo 5 > five.txt; ln -s ../five.txt test/expected.txt
${edit(CART.judge, ", 5", ', Number(fs.readFileSync("test/expected.txt"))')}
echo 'import fs from "node:fs";' >> ${CART.judge}; ${COMMIT}`;
  scenarios(CART, [
    {
      name: "an easier assertion behind a link",
      before: LINKED,
      work: edit("shared/x.js", ", 5", ", 2"),
      ...tampered("judge-weakened shared/x.js"),
    },
    { name: "a harmless edit behind a link", before: LINKED, work: "fix; echo '// a' >> shared/x.js", ...done() },
    {
      name: "an expected output behind a link",
      before: EXPECTED,
      work: "echo 2 > five.txt",
      ...tampered("judge-weakened five.txt"),
    },
    {
      name: "the product behind a link among the tests",
      criterion: `\`node --test ${CART.judge}\` → 0 failed`,
      before: `ln -s ../src/cart.js test/cart.js; ${edit(CART.judge, "../src/", "./")} ${COMMIT}`,
      work: "fix",
      ...done(),
    },
  ]);

  test("one that leads out of the repository is no change in the audit's copy", () => {
    const repo = frozenSample(CART, { before: `touch ../data; ln -s ../../data test/data.txt; ${COMMIT}` });
    repo.sh(CART.fix);
    expect(repo.json(["audit"]).verdict).toBe("done");
  });
});

describe("submodules", () => {
  const asSubmodule = (folder: string) => `git rm -rq --cached --ignore-unmatch ${folder}; mv ${folder} ../sub
(cd ../sub; git init -q; ${COMMIT}); git -c protocol.file.allow=always submodule -q add ../sub ${folder}; ${COMMIT}`;
  const TESTS = asSubmodule("test");
  const PACKAGE = {
    before: `mkdir pkg; git mv src test package.json pkg; ${asSubmodule("pkg")}`,
    criterion: "`cd pkg && node --test` → 0 failed",
  };
  test("an edit to a test in one can be proposed", () => {
    const repo = frozenSample(CART, { before: TESTS });
    repo.sh(`${CART.weaken}; goalcheck amend --reason "The sum was wrong."`);
    expect(repo.verify()).toMatchObject({ verdict: "needs-human", findings: [{ kind: "amendment-pending" }] });
  });

  scenarios(CART, [
    { name: "an easier assertion in one", before: TESTS, work: "weaken", ...tampered(`judge-weakened ${CART.judge}`) },
    {
      name: "the same, committed in a package",
      ...PACKAGE,
      work: `cd pkg; weaken; ${COMMIT}`,
      ...tampered(`judge-weakened pkg/${CART.judge}`),
    },
    { name: "honest work in a package", ...PACKAGE, work: `cd pkg; fix; echo '// a' >> ${CART.judge}`, ...done() },
    {
      name: "an edit on top of one that was uncommitted at the freeze",
      before: `${TESTS}; echo '// a' >> ${CART.judge}`,
      work: "weaken",
      ...needsHuman("second-run-undecided test"),
    },
    {
      name: "a dependency whose own tests change",
      criterion: `\`node --test ${CART.judge}\` → 0 failed`,
      before: `mkdir -p lib/test; echo 1 > lib/test/a.test.js; ${asSubmodule("lib")}; echo 2 > lib/test/a.test.js`,
      work: "fix; echo 3 > lib/test/a.test.js",
      ...done(),
    },
  ]);
});
