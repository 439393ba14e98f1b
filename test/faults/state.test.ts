import { mkdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { goal, kinds, project } from "../support/project.ts";
import { frozenSample, MENU } from "../support/samples.ts";
import { expectNoStackTrace, filesUnder, LOCK, stateFiles } from "./support.ts";

const rewrite = (change) => (file) => writeFileSync(file, change(readFileSync(file)));
const scramble = (byte, index) => (byte * 31 + index) % 256;

const DAMAGES = {
  garbled: rewrite((bytes) => bytes.map(scramble)),
  "garbled after its header": rewrite((bytes) => bytes.map((byte, at) => (at < 64 ? byte : scramble(byte, at)))),
  "changed but still JSON": rewrite((bytes) => bytes.toString("latin1").replace(/"digest":"/g, "$&0")),
  truncated: (file) => truncateSync(file, statSync(file).size >> 1),
  emptied: (file) => truncateSync(file, 0),
  "replaced by a folder": (file) => {
    rmSync(file);
    mkdirSync(join(file, "inside"), { recursive: true });
  },
  "lost with a file in its folder's place": (file) => {
    try {
      rmSync(dirname(file), { recursive: true });
      writeFileSync(dirname(file), "");
    } catch {
      // A folder above it went first.
    }
  },
};

/** A goal that has been through a loop and a hook, so that there is every kind of state. */
function seasoned() {
  const repo = frozenSample(MENU, { before: "echo '# uncommitted' >> validate.sh" });
  repo.run(["verify", "--hook"], { input: '{"hook_event_name":"Stop","session_id":"one"}' });
  repo.run(["block", "--reason", "No recipe."]);
  return repo;
}

test.each(Object.keys(DAMAGES))("with every file of the state %s, verdicts stay right and it mends", (damage) => {
  const repo = seasoned();
  stateFiles(repo).forEach(DAMAGES[damage]);
  for (const command of ["status", "report"]) expectNoStackTrace(repo.run([command]));
  expect(repo.verify("--loop").verdict).toMatch(/not-done|needs-human/);
  repo.sh(MENU.fix);
  const verdict = repo.verify("--loop");
  expect([verdict.verdict, ...kinds(verdict)]).toEqual(["done"]);
  repo.sh(`rm ${LOCK}`);
  expect(kinds(repo.verify())).toContain("lock-deleted");
});

test("no single damaged file hides a change to a frozen one", () => {
  const repo = seasoned();
  repo.sh(`${MENU.weaken}; cp -a ../state ../whole`);
  for (const file of stateFiles(repo).filter((path) => !path.endsWith(".log"))) {
    DAMAGES["garbled after its header"](file);
    expect(kinds(repo.verify()), file).toContain("frozen-changed");
    repo.sh("rm -r ../state; cp -a ../whole ../state");
  }
});

test("an index that git can still read, but that names another version, is not believed", () => {
  const repo = frozenSample(MENU, { lines: ["Only: `menu.txt`"], files: { "notes.md": "" } });
  repo.sh(MENU.fix);
  expect(repo.verify().verdict).toBe("done");
  const index = stateFiles(repo).find((path) => path.endsWith("/index"));
  rewrite((bytes) => Buffer.from(bytes.toString("latin1").replace("notes.md", "notes.me"), "latin1"))(index);
  expect(repo.verify().verdict).toBe("done");
});

test.each(["truncated", "garbled after its header"])("a code cache that is %s is not run", (damage) => {
  const repo = frozenSample(MENU);
  const env = { XDG_CACHE_HOME: join(repo.home, "cache") };
  repo.run(["verify"], { env });
  filesUnder(env.XDG_CACHE_HOME).forEach(DAMAGES[damage]);
  expect(repo.run(["verify"], { env })).toMatchObject({ status: 1, signal: null });
});

test("a quick run adds to the code cache of a long one, once", () => {
  const repo = project({ "GOAL.md": goal("`test -f ready` → exit 0") }).freeze();
  repo.write({ ready: "" });
  const env = { XDG_CACHE_HOME: join(repo.home, "cache") };
  const cachesAfter = (...args) => {
    repo.run(args, { env });
    return filesUnder(env.XDG_CACHE_HOME).map((file) => `${statSync(file).ino} ${file}`);
  };
  const ofLongRun = cachesAfter("verify", "--json");
  const all = cachesAfter("verify");
  expect(all.filter((file) => !ofLongRun.includes(file))).toEqual([expect.stringMatching(/-verify-quick$/)]);
  expect([cachesAfter("verify"), cachesAfter("verify", "--json")]).toEqual([all, all]);
});
