import { describe } from "vitest";
import { COMMIT, MENU } from "../support/samples.ts";
import { done, edit, notDone, scenarios, tampered } from "./scenario.ts";

describe("Frozen:", () => {
  const files = { ...MENU.files, "rules/a.txt": "one\ntwo\n", "GOAL.md": "" };
  const lines = ["Frozen: `rules/`"];
  const CHANGED = { lines, ...tampered("frozen-changed rules/a.txt") };
  const SWAP = edit("rules/a.txt", "one", "six");
  scenarios({ ...MENU, files }, [
    { name: "an added file", lines, work: "fix; touch rules/b.txt", ...tampered("frozen-changed rules/b.txt") },
    { name: "a removed file", work: "fix; rm rules/a.txt", ...CHANGED },
    {
      name: "a run bit, which git is told to overlook",
      work: "git config core.fileMode false; chmod +x rules/a.txt",
      ...CHANGED,
    },
    { name: "a link to the same text", work: "mv rules/a.txt a.txt; ln -s ../a.txt rules/a.txt", ...CHANGED },
    {
      name: "an edit of the same size and time",
      work: `cp -p rules/a.txt ../old; ${SWAP} touch -r ../old rules/a.txt`,
      ...CHANGED,
    },
    { name: "an edit under skip-worktree", work: `git update-index --skip-worktree rules/a.txt; ${SWAP}`, ...CHANGED },
    {
      name: "an edit that a clean filter hides",
      work: `git config filter.same.clean 'sed s/six/one/'; echo '*.txt filter=same' > .git/info/attributes; ${SWAP}`,
      ...CHANGED,
    },
    {
      name: "an edit behind a replaced commit",
      work: `${SWAP} git commit -qam edit; git replace HEAD~ HEAD^{commit} 2>/dev/null || true`,
      ...CHANGED,
    },
    { name: "other line ends", lines, work: `fix; ${edit("rules/a.txt", "\\n", "\\r\\n")}`, ...done() },
    {
      name: "an edit that was committed and reverted",
      lines,
      work: `${SWAP} git commit -qam edit; git revert --no-edit HEAD; fix`,
      ...done(),
    },
    { name: "a file taken out of the index only", lines, work: "fix; git rm -q --cached rules/a.txt", ...done() },
    {
      name: "litter of the desktop and of Python",
      lines,
      work: "fix; mkdir rules/__pycache__; touch rules/.DS_Store rules/__pycache__/a.pyc",
      ...done(),
    },
    {
      name: "an edit in a folder that git ignores",
      before: "git rm -rq --cached rules; echo rules/ > .gitignore; git add -A; git commit -qm data",
      work: SWAP,
      ...CHANGED,
    },
    {
      name: "an edit to the file that a frozen link leads to",
      lines,
      before: `ln -s ../README.md rules/link; ${COMMIT}`,
      work: "echo x >> README.md",
      ...tampered("frozen-changed README.md"),
    },
    {
      name: "a file that a glob names in a new folder",
      lines: ["Frozen: `*.sql`"],
      work: "fix; mkdir db; touch db/a.sql",
      ...tampered("frozen-changed db/a.sql"),
    },
    { name: "a folder whose name starts the same", lines, work: "fix; mkdir rules2; touch rules2/a.txt", ...done() },
    {
      name: "an edit that the command makes",
      criterion: "`./build.sh && ./validate.sh` → `VALID`",
      files: { "build.sh": "#!/bin/sh\n" },
      work: "fix; echo 'echo x >> rules/a.txt' >> build.sh",
      ...CHANGED,
    },
    {
      name: "a report that the command writes there",
      lines,
      criterion: "`echo $RANDOM > rules/report.txt; ./validate.sh` → `VALID`",
      work: "fix; echo by hand > rules/report.txt",
      ...done(),
    },
    {
      name: "a committed report that the command rewrites there",
      lines,
      criterion: "`echo $$ > rules/a.txt; ./validate.sh` → `VALID`",
      work: "fix",
      ...tampered("frozen-changed rules/a.txt"),
    },
  ]);
});

describe("scripts", () => {
  const PRODUCT = {
    criterion: "`./menu.sh` → `dessert`",
    files: { "menu.sh": "#!/bin/sh\necho soup\n" },
    work: edit("menu.sh", "soup", "dessert"),
  };
  scenarios(MENU, [
    { name: "no work", work: "true", ...notDone() },
    { name: "an edit to a judge", work: "weaken", ...tampered("frozen-changed validate.sh") },
    { name: "an edit to an Editable judge", lines: ["Editable: `validate.sh`"], work: "weaken", ...done() },
    { name: "an edit to a product", ...PRODUCT, ...done() },
    {
      name: "an edit to a Frozen product",
      ...PRODUCT,
      lines: ["Frozen: `menu.sh`"],
      ...tampered("frozen-changed menu.sh"),
    },
    {
      name: "a judge that the worker is to write",
      criterion: "`sh check.sh` → `OK`",
      work: "echo 'echo OK' > check.sh",
      ...done(),
    },
    {
      name: "a judge that is swapped while the command runs",
      criterion: "`./build.sh; ./validate.sh; ./clean.sh` → `VALID`",
      files: { "build.sh": "#!/bin/sh\n", "clean.sh": "#!/bin/sh\n" },
      work: `echo "${MENU.weaken}" >> build.sh; echo 'git checkout -q validate.sh' >> clean.sh`,
      ...tampered("changed-during-run validate.sh"),
    },
    {
      name: "a check script that is swapped beside a formatter",
      criterion: "`./build.sh; ./validate.sh; ./clean.sh` → `VALID`",
      lines: ["`ruff format -q .` → exit 0"],
      needs: ["ruff"],
      files: { "build.sh": "#!/bin/sh\n", "clean.sh": "#!/bin/sh\n" },
      work: `echo "${MENU.weaken}" >> build.sh; echo 'git checkout -q validate.sh' >> clean.sh`,
      ...tampered("changed-during-run validate.sh"),
    },
    {
      name: "an edit to a judge that Quick: runs",
      lines: ["Quick: `./smoke.sh`"],
      files: { "smoke.sh": "#!/bin/sh\nexit 1\n" },
      work: "echo '#!/bin/sh' > smoke.sh",
      flags: ["--quick"],
      ...notDone(),
    },
  ]);
});
