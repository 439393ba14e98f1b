import { expect, test } from "vitest";
import { splitNul } from "../../src/repo/git.ts";
import { gitShell } from "../../src/repo/scan/git-shell.ts";
import { project } from "../support/project.ts";

const TRACKED = ["ls-files", "-z"];
const OTHERS = ["ls-files", "-z", "--others"];
const listings = (answers) => answers.map((answer) => (answer === null ? null : splitNul(answer)));

test("each question is answered for the tree as it then stands", async () => {
  const repo = project({ "a.txt": "" });
  const ask = gitShell({ cwd: repo.root });
  expect(listings(await ask([TRACKED, OTHERS]))).toEqual([["a.txt"], []]);
  repo.sh("touch b.txt");
  expect(listings(await ask([OTHERS, TRACKED]))).toEqual([["b.txt"], ["a.txt"]]);
});

test("a folder and a rule stay text", async () => {
  const names = ["$(touch ran)", "`touch ran`", "it's", "two\nlines", "Á ā 语"];
  const folder = names.join(" ");
  const repo = project({}).at(folder);
  repo.write(Object.fromEntries(["kept", ...names].map((name) => [name, ""])));
  const excluding = [...OTHERS, ...names.map((name) => `--exclude=${name}`)];
  const [kept, all] = listings(await gitShell({ cwd: repo.root })([excluding, OTHERS]));
  expect([kept, all]).toEqual([["kept"], [...names, "kept"].sort()]);
  expect(repo.exists("ran")).toBe(false);
});

test("listings longer than a pipe holds arrive whole", async () => {
  const names = Array.from({ length: 3000 }, (_, at) => `${"n".repeat(200)}${at}`).sort();
  const repo = project({});
  repo.write(Object.fromEntries(names.map((name) => [name, ""])));
  expect(listings(await gitShell({ cwd: repo.root })([OTHERS, OTHERS]))).toEqual([names, names]);
});

test("a git that fails, a folder that is gone and a shell that is ended give no answer", async () => {
  const repo = project({ "a.txt": "" });
  const ask = gitShell({ cwd: repo.root });
  expect(listings(await ask([["ls-files", "--unheard-of"], TRACKED]))).toEqual([null, ["a.txt"]]);
  expect(await gitShell({ cwd: `${repo.root}/gone` })([TRACKED, TRACKED])).toEqual([null, null]);

  const endsItsShell = ["-c", "alias.end=!kill $(ps -o ppid= -p $PPID) #", "end"];
  expect((await ask([endsItsShell, TRACKED]))[0]).toBe(null);
  expect(listings(await ask([TRACKED, OTHERS]))).toEqual([["a.txt"], []]);
});
