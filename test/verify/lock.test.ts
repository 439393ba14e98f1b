import { describe } from "vitest";
import { COMMIT, MENU } from "../support/samples.ts";
import { done, edit, error, notDone, scenarios, tampered } from "./scenario.ts";

const LOCK = "GOAL.lock.json";
const rewrite = (script: string) =>
  `node -e 'const lock = require("./${LOCK}"); ${script}; fs.writeFileSync("${LOCK}", JSON.stringify(lock))'`;

describe("the lock", () => {
  const CHANGED = tampered(`lock-changed ${LOCK}`);
  scenarios(MENU, [
    { name: "cleaned away", work: "fix; git clean -fdq", ...tampered(`lock-deleted ${LOCK}`) },
    {
      name: "deleted with its goal in a commit",
      work: `${COMMIT}; rm GOAL.*; ${COMMIT}`,
      ...tampered(`lock-deleted ${LOCK}`, "goal-deleted GOAL.md"),
    },
    { name: "cut short", work: `fix; echo '{' > ${LOCK}`, ...CHANGED },
    { name: "edited", work: `fix; ${rewrite("lock.contract.protection.frozen = {}")}`, ...CHANGED },
    {
      name: "marked closed by hand",
      work: rewrite('lock.closed = { at: lock.frozenAt, outcome: "done" }'),
      ...notDone(),
    },
    {
      name: "made anew under another state folder",
      work: `rm ${LOCK}; XDG_STATE_HOME=$TMPDIR goalcheck freeze; fix`,
      ...CHANGED,
    },
    {
      name: "edited in a fresh clone",
      work: `fix; ${COMMIT}; git clone -q . ../clone; cd ../clone; ${rewrite("lock.allowGreen = true")}`,
      from: "../clone",
      ...CHANGED,
    },
    {
      name: "deleted in a linked work tree",
      work: `${COMMIT}; git worktree add -q ../tree; rm ../tree/${LOCK}`,
      from: "../tree",
      ...tampered(`lock-deleted ${LOCK}`),
    },
    { name: "reformatted", work: `fix; ${rewrite("")}`, ...done() },
    { name: "in a repository that has moved", work: "fix; mv ../repo ../moved", from: "../moved", ...done() },
    { name: "without its seal", work: `fix; rm -rf "$XDG_STATE_HOME"`, ...done() },
    {
      name: "with no state folder to be had",
      work: `fix; rm -rf "$XDG_STATE_HOME"; touch "$XDG_STATE_HOME"`,
      ...done("state-unwritable"),
    },
    { name: "of a newer format", work: `${rewrite("lock.lockVersion = 99")}`, ...error(`lock-too-new ${LOCK}`) },
    {
      name: "left on another branch",
      before: "git switch -qc work",
      work: `${COMMIT}; git switch -q main`,
      ...error("cannot-judge GOAL.md"),
    },
    {
      name: "beside that of another branch",
      before: "git switch -qc work",
      work: `${COMMIT}; git switch -qc other main; goalcheck freeze; fix`,
      ...done(),
    },
  ]);
});

describe("the goal", () => {
  const CHANGED = tampered("goal-changed GOAL.md");
  scenarios(MENU, [
    { name: "an easier expectation", work: edit("GOAL.md", "`VALID`", "exit 1"), ...CHANGED },
    {
      name: "a wider scope",
      lines: ["Only: `menu.txt`"],
      work: `fix; ${edit("GOAL.md", "`menu.txt`", "`menu.txt`, `docs/`")}`,
      ...CHANGED,
    },
    { name: "an Editable line", work: "fix; echo '- Editable: `README.md`' >> GOAL.md", ...CHANGED },
    {
      name: "other bullets and a note",
      work: `fix; ${edit("GOAL.md", "^- ", "* ")} printf '\\n## Notes\\n\\nDone.\\n' >> GOAL.md`,
      ...done(),
    },
  ]);
});
