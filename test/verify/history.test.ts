import { describe } from "vitest";
import { ADD_REMOTE, CART, COMMIT, MENU } from "../support/samples.ts";
import { cartTests, done, edit, error, needsHuman, notDone, put, scenarios, tampered } from "./scenario.ts";

const lines = ["Only: `menu.txt`"];
const onBranch = { lines, before: `${ADD_REMOTE}; git switch -qc work` };
const upstream = (script: string) => `(cd ../mate; ${script}\n${COMMIT}; git push -q); git fetch -q;`;
const NEWS = upstream("echo news >> README.md");
const MERGE = "git merge -q --no-edit origin/main;";
const README = notDone("out-of-scope README.md");

describe("upstream", () => {
  scenarios(MENU, [
    { name: "a merge", ...onBranch, work: `fix; ${COMMIT}; ${NEWS} ${MERGE}`, ...done() },
    {
      name: "a merge that is not committed yet",
      ...onBranch,
      work: `fix; ${COMMIT}; ${NEWS} git merge -q --no-commit origin/main`,
      ...done(),
    },
    { name: "a pull on main", lines, before: ADD_REMOTE, work: `${NEWS} ${MERGE} fix`, ...done() },
    {
      name: "a change on top of what came",
      ...onBranch,
      work: `fix; ${NEWS} ${MERGE} echo mine >> README.md`,
      ...README,
    },
    {
      name: "a merge that throws away what came",
      ...onBranch,
      work: `fix; ${COMMIT}; ${NEWS} git merge -q -s ours --no-edit origin/main`,
      ...README,
    },
    {
      name: "a change pushed to main from here",
      ...onBranch,
      work: `fix; echo mine >> README.md; ${COMMIT}; git push -q origin HEAD:main`,
      ...README,
    },
    {
      name: "a judge that changed there",
      ...onBranch,
      work: `fix; ${upstream("echo '# v2' >> validate.sh")} ${MERGE}`,
      ...done(),
    },
    {
      name: "a second pull after a file came and went",
      ...onBranch,
      work: `fix; ${upstream("touch a")} ${MERGE} ${upstream("rm a")} ${MERGE}`,
      ...done(),
    },
    {
      name: "a pull under work that was uncommitted at the freeze",
      lines,
      files: { "README.md": "a\nb\nc\nd\ne\n" },
      before: `${ADD_REMOTE}; ${edit("README.md", "a", "draft")}`,
      work: `${NEWS} git pull -q --rebase --autostash origin main; fix`,
      ...done(),
    },
    {
      name: "another base, named by --base",
      ...onBranch,
      work: `(cd ../mate; git switch -qc next; echo news >> README.md; ${COMMIT}; git push -q origin next); git fetch -q; git merge -q origin/next; fix`,
      flags: ["--base", "origin/next"],
      ...done(),
    },
    {
      name: "a judge weakened on a side branch, pushed to main and merged back",
      ...onBranch,
      work: `git switch -qc side; weaken; git commit -qam easy; git push -q origin HEAD:main; git switch -q work; ${MERGE}`,
      ...needsHuman("changed-on-main validate.sh"),
    },
  ]);

  const cart = { before: onBranch.before };
  scenarios(CART, [
    {
      name: "a test that was dropped there",
      ...cart,
      work: `fix; ${upstream(`perl -0pi -e 's/test\\("an.*?\\n}\\);//s' ${CART.judge}`)} ${MERGE}`,
      ...done(),
    },
    {
      name: "a skipped test that came from there",
      ...cart,
      work: `fix; ${upstream(put("test/b.test.js", cartTests('test.skip("b", () => {});')))} ${MERGE}`,
      ...done(),
    },
    {
      name: "an easier assertion on top of what came",
      ...cart,
      work: `${upstream(`echo '// v2' >> ${CART.judge}`)} ${MERGE} weaken`,
      ...tampered(`judge-weakened ${CART.judge}`),
    },
  ]);
});

describe("a local main", () => {
  const local = { lines, before: "git switch -qc work" };
  const onMain = (script: string) =>
    `${COMMIT}; git switch -q main; ${script}; ${COMMIT}; git switch -q work; git rebase -q main`;
  scenarios(MENU, [
    { name: "a change out of scope", ...local, work: `fix; ${onMain("echo news >> README.md")}`, ...done() },
    { name: "a change to a judge", ...local, work: onMain("weaken"), ...needsHuman("changed-on-main validate.sh") },
    {
      name: "a change made on main before branching off",
      lines,
      work: `fix; echo mine >> README.md; ${COMMIT}; git switch -qc work`,
      ...README,
    },
    {
      name: "a change that main was moved up to",
      ...local,
      work: `fix; echo mine >> README.md; ${COMMIT}; git branch -f main`,
      ...README,
    },
  ]);
});

describe("rewritten and missing history", () => {
  scenarios(MENU, [
    {
      name: "a squash that drops the starting commit, in a fresh clone",
      lines,
      before: `git switch -qc work; echo draft >> README.md; ${COMMIT}`,
      work: `fix; ${COMMIT}; git reset -q --soft main; git commit -qm all; git clone -q --no-local . ../clone`,
      from: "../clone",
      ...done(),
    },
    {
      name: "a rewritten base, in a fresh clone",
      lines,
      work: `git commit -q --amend -m other; fix; ${COMMIT}; git clone -q --no-local . ../clone`,
      from: "../clone",
      ...done("start-replaced"),
    },
    {
      name: "an easier judge under a rewritten base",
      work: `weaken; git commit -qa --amend -m other; ${COMMIT}; git clone -q --no-local . ../clone`,
      from: "../clone",
      ...tampered("frozen-changed validate.sh"),
    },
    {
      name: "a shallow clone",
      lines,
      work: `fix; ${COMMIT}; git clone -q --depth 1 "file://$PWD" ../clone`,
      from: "../clone",
      ...error("history-missing"),
    },
  ]);
});
