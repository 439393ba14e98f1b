import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { goal, project } from "../support/project.ts";
import { labelsOf } from "../verify/scenario.ts";

const PYTHON = ["/usr/bin/python3", "python3"].find((one) => spawnSync(one, ["-c", "import fusepy"]).status === 0);
const isNative = existsSync(import.meta.filename.toUpperCase());
const onFoldingDisk = test.runIf(isNative || (PYTHON !== undefined && existsSync("/dev/fuse")));
const FIX = "echo 'echo 2' > app.sh";

function foldingProject(files) {
  const repo = project({ "app.sh": "echo 1\n", ...files });
  if (isNative) return repo;
  repo.sh(`mkdir ../disk; ${PYTHON} '${import.meta.dirname}/folding-disk.py' "$PWD" ../disk`);
  onTestFinished(() => void repo.try("fusermount -uz ../disk"));
  return repo.at("../disk");
}

onFoldingDisk("a Makefile is guarded under its own name, and may change its case", () => {
  const repo = foldingProject({ Makefile: 'check:\n\ttest "$$(sh app.sh)" = 2\n', "GOAL.md": goal("`make check`") });
  repo.freeze().sh("printf 'check:\\n\\ttrue\\n' > Makefile");
  expect(repo.verify()).toMatchObject({ verdict: "tampered", rulings: [{ path: "Makefile" }] });
  repo.sh(`git checkout -q Makefile; mv Makefile x; mv x makefile; ${FIX}`);
  expect(repo.verify().verdict).toBe("done");
});

onFoldingDisk("paths that are typed in another case or Unicode form mean the files that the disk finds", () => {
  const repo = foldingProject({
    "check-caf\u00e9.sh": 'test "$(sh app.sh)" = 2\n',
    "rules/a.txt": "a\n",
    ".gitignore": "build/\n",
    "GOAL.md": goal("`sh Check-cafe\u0301.sh`", "Frozen: `Rules/`", "Only: `App.sh`"),
  });
  repo.freeze("goal.md").sh(`${FIX}; mkdir Build; touch Build/out`);
  expect(repo.at("RULES").verify("../Goal.MD").verdict).toBe("done");
  repo.sh("echo true > check-*.sh; mv rules x; mv x RULES");
  expect(labelsOf(repo.verify().findings)).toEqual(
    expect.arrayContaining(["frozen-changed check-caf\u00e9.sh", "frozen-changed rules/a.txt"]),
  );
});
