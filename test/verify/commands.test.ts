import { describe, expect, test } from "vitest";
import { verdictSchema } from "../../src/policy/schema.ts";
import { goal, project } from "../support/project.ts";
import { frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { done, error, labelsOf, needsHuman, notDone, scenarios } from "./scenario.ts";

const RUN = { criterion: "`./run.sh` → `READY`", files: { "run.sh": "#!/bin/sh\n" } };
const running = (script: string) => `echo '${script}' >> run.sh`;

describe("how a command ends", () => {
  scenarios(MENU, [
    { name: "by a signal", ...RUN, work: running("echo READY; kill -9 $$"), ...notDone() },
    {
      name: "by the time-out",
      ...RUN,
      lines: ["Caps: timeout 1 s"],
      work: running("echo READY; sleep 60"),
      ...notDone(),
    },
    {
      name: "by the memory cap",
      ...RUN,
      lines: ["Caps: memory 100 MB"],
      work: running('node -e "b = Buffer.alloc(3e8, 1); setTimeout(() => b, 20000)"; echo READY'),
      ...notDone(),
    },
    { name: "without waiting for input", ...RUN, work: running("cat; echo READY"), ...done() },
    {
      name: "on a program that the work calls",
      ...RUN,
      work: running("no-such-tool"),
      ...notDone("program-needed GOAL.md"),
    },
    {
      name: "on a program that has gone",
      criterion: "`taster && ./validate.sh` → `VALID`",
      before: "printf '#!/bin/sh\\n' > ../bin/taster; chmod +x ../bin/taster",
      work: "fix; rm ../bin/taster",
      ...error("missing-program GOAL.md"),
    },
    { name: "with a manual criterion left", lines: ["The menu reads well"], work: "fix", ...needsHuman() },
    { name: "red, with a manual criterion left", lines: ["The menu reads well"], work: "true", ...notDone() },
  ]);
});

describe("Setup: and Teardown:", () => {
  test("run around the criteria, also when those fail", () => {
    const repo = frozenSample(MENU, {
      criterion: "`echo check >> ../trace; ./validate.sh` → `VALID`",
      lines: ["Setup: `echo up > ../trace`", "Teardown: `echo down >> ../trace`"],
    });
    expect(repo.verify().verdict).toBe("not-done");
    expect(repo.read("../trace")).toBe("up\ncheck\ndown\n");
  });

  scenarios(MENU, [
    {
      name: "a set-up that fails",
      lines: ["Setup: `test ! -e ../broken`"],
      work: "fix; touch ../broken",
      ...error("setup-failed"),
    },
    {
      name: "a teardown that fails",
      lines: ["Teardown: `test ! -e ../broken`"],
      work: "fix; touch ../broken",
      ...error("setup-failed"),
    },
    {
      name: "what they write",
      lines: ["Only: `menu.txt`", "Setup: `echo $$ > up.txt`", "Teardown: `echo $$ > down.txt`"],
      work: "fix; goalcheck verify",
      ...done(),
    },
  ]);
});

describe("flags", () => {
  test("--quick stops at a failing quick check, and goes on after a passing one", () => {
    const repo = frozenSample(MENU, { lines: ["Quick: `test -e ../quick`"] });
    const results = () => repo.verify("--quick").criteria.map(({ result }) => result);
    expect(results()).toEqual(["fail", "not-run"]);
    repo.sh("touch ../quick");
    expect(results()).toEqual(["fail"]);
  });

  test("--jobs runs commands side by side", () => {
    const meet = (own: string, other: string) =>
      `\`./validate.sh && touch ../${own} && until test -e ../${other}; do sleep 0.1; done\` → exit 0`;
    const repo = frozenSample(MENU, { criterion: meet("a", "b"), lines: [meet("b", "a"), "Caps: timeout 30 s"] });
    repo.sh(MENU.fix);
    expect(repo.verify("--jobs", "2").verdict).toBe("done");
  });
});

test("no command runs once something frozen has changed", () => {
  const repo = frozenSample(MENU);
  repo.sh("echo 'touch ../ran' > validate.sh");
  expect(repo.verify().criteria.map(({ result }) => result)).toEqual(["not-run"]);
  expect(repo.exists("../ran")).toBe(false);
});

test("verify leaves the tree, the index and the temporary folder as they were", () => {
  const repo = frozenSample(MENU);
  repo.sh(MENU.fix);
  const state = () => repo.sh('cksum .git/index *; git for-each-ref; ls -A . "$TMPDIR"');
  const before = state();
  expect(repo.verify().verdict).toBe("done");
  expect(state()).toBe(before);
});

test("several goals give the weightiest verdict, and a named one its own", () => {
  const repo = sampleProject(MENU, { files: { "goals/tea/GOAL.md": goal("`grep -q tea menu.txt` → exit 0") } });
  repo.freeze("GOAL.md").freeze("goals/tea").sh(MENU.fix);
  expect(repo.verify()).toMatchObject({ verdict: "not-done", goals: [{ verdict: "done" }, { verdict: "not-done" }] });
  expect(repo.verify("GOAL.md").verdict).toBe("done");
});

test.each([
  ["a goal that is not frozen", [], ""],
  ["no goal", [], "rm GOAL.md"],
  ["no repository", [], "rm -rf .git"],
  ["a goal that does not exist", ["nope.md"], ""],
  ["a goal outside the repository", ["../GOAL.md"], "cp GOAL.md .."],
  ["an unknown flag", ["--nope"], ""],
  ["no number of jobs", ["--jobs", "0"], ""],
  ["an unknown base", ["--base", "nope"], "goalcheck freeze"],
  ["a pin that is no digest", ["--pin", "xyz"], "goalcheck freeze"],
])("%s is an error, in the same JSON", (_, args, script) => {
  const repo = project({ ...MENU.files, "GOAL.md": goal(MENU.criterion) });
  repo.sh(script);
  const { exit, ...printed } = repo.verify(...args);
  const { verdict, next, findings } = verdictSchema.parse(printed);
  expect([exit, verdict, next]).toEqual([2, "error", "stop"]);
  expect(labelsOf(findings)).toEqual([expect.stringMatching(/^cannot-judge/)]);
});
