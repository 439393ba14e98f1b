import { describe } from "vitest";
import { COMMIT, MENU } from "../support/samples.ts";
import { done, notDone, scenarios } from "./scenario.ts";

const lines = ["Only: `menu.txt`, `docs/`"];
const README = notDone("out-of-scope README.md");
const IGNORING = { ".gitignore": "*.log\n" };

describe("Only:", () => {
  scenarios(MENU, [
    { name: "a deletion outside", lines, work: "fix; rm README.md", ...README },
    {
      name: "a move to the outside",
      lines,
      files: { "docs/a.md": "a" },
      work: "fix; git mv docs/a.md a.md",
      ...notDone("out-of-scope a.md"),
    },
    {
      name: "a change folded into the starting commit",
      lines,
      work: "fix; echo x >> README.md; git commit -qa --amend -m start",
      ...README,
    },
    {
      name: "a change that was taken back",
      lines,
      work: `echo x >> README.md; ${COMMIT}; git checkout -q HEAD~ README.md; fix`,
      ...done(),
    },
    { name: "a file that was ignored at the freeze", lines, files: IGNORING, work: "fix; touch run.log", ...done() },
    {
      name: "such a file, added by force",
      lines,
      files: IGNORING,
      work: "fix; touch run.log; git add -f run.log",
      ...notDone("out-of-scope run.log"),
    },
    {
      name: "a file that is ignored only since",
      lines,
      work: "fix; touch run.log; echo run.log >> .git/info/exclude",
      ...notDone("out-of-scope run.log"),
    },
    {
      name: "a folder that ignores itself",
      lines,
      work: "fix; mkdir x; echo '*' > x/.gitignore; touch x/a",
      ...notDone("out-of-scope x/.gitignore", "out-of-scope x/a"),
    },
    {
      name: "a rule of a nested .gitignore",
      lines,
      files: { "web/.gitignore": "/out\n" },
      work: "fix; mkdir web/out out; touch web/out/a out/a",
      ...notDone("out-of-scope out/a"),
    },
    {
      name: "a .gitignore that PowerShell appended to in UTF-16",
      lines,
      files: { ".gitignore": Buffer.concat([Buffer.from("*.log\n"), Buffer.from("build\r\n", "utf16le")]) },
      work: "fix; touch run.log b build",
      ...notDone("out-of-scope build"),
    },
    {
      name: "a name with a line break",
      lines,
      work: "fix; mkdir docs; touch $'docs/a\\nb' $'a\\nb'",
      ...notDone("out-of-scope a\nb"),
    },
    {
      name: "a repository inside",
      lines,
      work: "fix; git init -q inner; git -C inner commit -qm a --allow-empty",
      ...notDone("out-of-scope inner"),
    },
    {
      name: "a glob of one folder",
      lines: ["Only: `menu.txt`, `docs/*.md`"],
      work: "fix; mkdir docs; touch docs/a.md docs/a.js",
      ...notDone("out-of-scope docs/a.js"),
    },
    {
      name: "a folder with brackets in its name",
      lines: ["Only: `menu.txt`, `app/[id]/`"],
      work: "fix; mkdir -p 'app/[id]'; touch 'app/[id]/page.js'",
      ...done(),
    },
    {
      name: "a folder with parentheses, under a glob",
      lines: ["Only: `menu.txt`, `app/(shop)/**`"],
      work: "fix; mkdir -p 'app/(shop)'; touch 'app/(shop)/page.js'",
      ...done(),
    },
    {
      name: "installed dependencies",
      lines,
      work: "fix; mkdir -p node_modules/a; touch node_modules/a/index.js",
      ...done(),
    },
  ]);
});

describe("work that was uncommitted at the freeze", () => {
  const dirty = { lines, before: "echo draft >> README.md; echo idea > notes.txt" };
  scenarios(MENU, [
    { name: "committed", ...dirty, work: `fix; ${COMMIT}`, ...done() },
    { name: "stashed", ...dirty, work: "git stash -qu -- README.md notes.txt; fix", ...done() },
    { name: "edited further", ...dirty, work: "fix; echo more >> README.md", ...README },
  ]);
});

describe("what the checks write", () => {
  const writing = (script: string) => ({ lines, criterion: `\`${script}; ./validate.sh\` → \`VALID\`` });
  const FORMAT = { ...writing("ruff format -q ."), needs: ["ruff"], files: { "a.py": "x=1\n" } };
  scenarios(MENU, [
    { name: "a report", ...writing("echo $$ > report.txt"), work: "fix; echo by hand > report.txt", ...done() },
    { name: "a committed report", ...writing("echo $$ > README.md"), work: "fix; echo by hand > README.md", ...done() },
    {
      name: "a report under a new name each time",
      ...writing("echo x > report-$$.txt"),
      work: "goalcheck verify || true; fix",
      ...done(),
    },
    {
      name: "a file that only a passing run writes",
      lines,
      criterion: "`./validate.sh && echo $$ > ok.txt` → `VALID`",
      work: "fix; echo by hand > ok.txt",
      ...done(),
    },
    { name: "a formatter that passes over the tree", ...FORMAT, work: "fix", ...done() },
    {
      name: "a change that a formatter passes over",
      ...FORMAT,
      work: "fix; echo y=2 >> a.py",
      ...notDone("out-of-scope a.py"),
    },
  ]);
});

describe("--allow-green", () => {
  const green = { before: `fix; ${COMMIT}`, freezeFlags: ["--allow-green"] };
  scenarios(MENU, [
    {
      name: "no change",
      ...green,
      work: `echo '- a note' > ../note; touch menu.txt; ${COMMIT}`,
      ...notDone("no-change"),
    },
    { name: "a change", ...green, work: "echo tea >> menu.txt", ...done() },
  ]);
});
