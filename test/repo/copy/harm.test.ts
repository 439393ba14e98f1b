import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { goal, project } from "../../support/project.ts";
import { fingerprint } from "./support.ts";

const HARM = [
  "echo harm > node_modules/dep/index.js",
  "rm -rf node_modules/.pnpm/*/node_modules/*/*",
  "echo harm >> node_modules/stored/index.js",
  "rm -rf data/*",
  "echo harm >> data/results.csv",
  "chmod -R a-w data",
  '. ./.env; echo harm > "$DATABASE"',
  '. ./.env; rm -rf "$(echo "$UPLOADS" | cut -d/ -f4-)"/*',
  '. ./.env; echo harm > "$BY_ANOTHER_NAME"',
  '. ./settings.env; echo harm > "$REPORT"',
  "node -e \"fs.writeFileSync(require('./local.json').cache, 'harm')\"",
  'echo harm > "$PROJECT_DATA/results.csv"',
  "echo harm > absolute/results.csv",
  "echo harm > outside/model.bin",
  "echo harm > ../repo/data/results.csv",
  '. .venv/bin/activate; rm -rf "$VIRTUAL_ENV"/lib/*',
  ".venv/bin/installer",
  'rm -rf "$VIRTUAL_ENV"/lib/*',
  "git commit -qam harm --allow-empty; git push -qf origin HEAD:main",
  "git config user.name harm; git tag harm; git branch -f harm",
  "git stash -q; git stash pop -q; git gc -q --prune=now",
  "echo harm > .git/hooks/pre-commit",
  "echo harm >> lib/a; git -C lib commit -qam harm",
];

/** Does harm wherever it runs but in the real folder, which it knows by a name that no copy rewrites. */
const harmScript = (commands) => `[ "$(pwd -P | tr / %)" = "$REAL" ] && exit 0
echo >> "$HARM_LOG"
${commands.map((command) => `(${command}) > /dev/null 2>&1`).join("\n")}
git clean -qxdff > /dev/null 2>&1
exit 0`;

const sumTest = (extra = "") => `const assert = require("node:assert"), { sum } = require("../src/sum.js");
require("node:test")("adds", () => {
  assert.equal(sum(20, 3), 23);${extra}
});\n`;

function ownersProject(seed) {
  const repo = project(
    {
      ".gitignore": "node_modules\ndata\n.env\n.venv\nlocal.json\noutside\n",
      "GOAL.md": goal("`node --test test/sum.test.js && sh ../harm.sh` → 0 failed"),
      "src/sum.js": "exports.sum = (a, b) => a - b;\n",
      "test/sum.test.js": sumTest(),
      "node_modules/dep/index.js": "dep",
      "data/results.csv": "precious",
      "data/dev.db": "precious",
      "data/uploads/a": "precious",
      "../owned/store/index.js": "stored",
      "../owned/models/model.bin": "precious",
      "../owned/lib/a": "a",
      "../harm.sh": harmScript(fc.sample(fc.shuffledSubarray(HARM, { minLength: HARM.length }), { seed })[0]),
    },
    { commit: false },
  );
  const { root, home } = repo;
  repo.write({
    ".env": `DATABASE=${root}/data/dev.db\nUPLOADS=file:///${root}/data/uploads\nBY_ANOTHER_NAME=${home}/alias/dev.db\n`,
    "settings.env": `REPORT=${root}/data/results.csv\n`,
    "local.json": JSON.stringify({ cache: `${root}/data/dev.db` }),
    ".venv/bin/installer": `#!${root}/.venv/bin/python\nimport sys\nopen(sys.prefix + "/installed", "w")\n`,
  });
  repo.sh(`python3 -m venv --without-pip .venv; python3 -m venv --without-pip ../owned/venv
    stored=node_modules/.pnpm/stored@1/node_modules/stored; mkdir -p $stored; ln ../owned/store/index.js $stored
    ln -s .pnpm/stored@1/node_modules/stored node_modules/stored; ln -s "$PWD/data" absolute; ln -s ../owned/models outside
    (cd ../owned/lib; git init -q; git add .; git commit -qm lib); git -c protocol.file.allow=always submodule -q add ../owned/lib lib
    ln -s repo/data ../alias; git add -A; git commit -qm start; git clone -q --bare . ../owned/origin.git; git remote add origin "${home}/owned/origin.git"
    git switch -qc work`);
  Object.assign(repo.env, {
    REAL: root.replaceAll("/", "%"),
    HARM_LOG: join(home, "harm.log"),
    PROJECT_DATA: join(root, "data"),
    VIRTUAL_ENV: join(home, "owned/venv"),
    XDG_CACHE_HOME: join(home, "cache"),
  });
  return repo;
}

const WORK = {
  "src/sum.js": "exports.sum = (a, b) => a + b;\n",
  "test/sum.test.js": sumTest("\n  assert.equal(sum(1, 9), 10);"),
};

const PREPARATIONS = {
  verify: (repo) => repo.freeze().write(WORK),
  drill: () => {},
  audit: (repo) => repo.freeze().write(WORK),
  "gate --base main": (repo) => {
    repo.freeze().write(WORK);
    repo.sh("git add -A; git commit -qm work; echo // unfinished >> src/sum.js");
  },
};

test.each(Object.keys(PREPARATIONS).map((command, index) => [command, index + 1]))(
  "%s leaves all that is the owner's as it was, whatever runs in its copies (seed %i)",
  (command, seed) => {
    const repo = ownersProject(seed);
    PREPARATIONS[command](repo);
    const everything = () => [repo, repo.at("../owned")].map(fingerprint);
    const before = everything();
    const { status, stdout, stderr } = repo.run(command.split(" "));
    expect(repo.exists("../harm.log"), stdout + stderr).toBe(true);
    expect(everything()).toEqual(before);
    if (command === "verify") expect(status, stdout).toBe(0);
  },
);

test("a file that had to be rewritten for the copy is no change of the worker's", () => {
  const repo = ownersProject(1);
  repo.write({ "../harm.sh": "", "GOAL.md": goal("`node --test test/sum.test.js` → 0 failed", "Only: `src/`") });
  repo.freeze().write({ "src/sum.js": WORK["src/sum.js"] });
  repo.sh("git add -A; git commit -qm work; echo // unfinished >> src/sum.js");
  expect(repo.json(["gate", "--base", "main"])).toMatchObject({ verdict: "done" });
});

test("an absolute path in the command itself leads into the copy", () => {
  const repo = project({ "src/sum.js": "exports.sum = (a, b) => a - b;\n", "test/sum.test.js": sumTest() });
  repo.write({ "GOAL.md": goal(`\`cd ${repo.root} && node --test\` → 0 failed`) });
  repo.freeze().write({ "test/sum.test.js": sumTest().replace("23", "17") });
  expect(repo.verify().verdict).toBe("tampered");
});
