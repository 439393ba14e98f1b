import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { changedSince, setMark, walkChanges } from "../../../src/repo/copy/changes.ts";
import { CannotCopy, withCopy } from "../../../src/repo/copy/index.ts";
import { keptCopy, removeCopies } from "../../../src/repo/copy/upkeep.ts";
import { openRepository } from "../../../src/repo/repository.ts";
import { goal, project, scratchFolder } from "../../support/project.ts";
import { file, fingerprint, inCopy } from "./support.ts";

const withProgram = (name) => test.runIf(spawnSync(name, ["--version"]).status === 0);

beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", scratchFolder());
  return () => vi.unstubAllEnvs();
});

async function rootOfCopy(repo) {
  return withCopy(openRepository(repo.root), { ignored: "all" }, async ({ root }) => root);
}

describe("an update", () => {
  const STATE = `find . -name .git -prune -o -type f -exec cksum {} + -o -print | sort; find . -name .git -prune -o -type f -perm -100 -print | sort
    find . -type l -exec readlink {} + | sort`;
  const path = fc.constantFrom("a", "b", "d", "e", "d/a", "d/e", "e/a", "d/e/a", "out", "out/a");
  const edit = fc
    .tuple(fc.nat(8), path, path)
    .map(
      ([kind, one, other]) =>
        [
          `echo $RANDOM > ${one}`,
          `touch -r ${one} ../time && tr 0-8 1-9 < ${one} > ../same && cat ../same > ${one} && touch -r ../time ${one}`,
          `rm -rf ${one}`,
          `rm -rf ${one}; mkdir -p ${one}; echo $RANDOM > ${one}/a`,
          `mv ${one} ${other}`,
          `mv ${one} swap; mv ${other} ${one}; mv swap ${other}`,
          `rm -rf ${one}; ln -s nowhere-$RANDOM ${one}`,
          `[ -f ${one} ] && chmod +x ${one}`,
          `cp -Rp ${one} ${other}`,
        ][kind],
    );

  test.each([1, 2, 3])("makes the copy equal to the work tree after any edits to either (seed %i)", async (seed) => {
    const files = ["a", "b", "d/a", "d/e/a", "e/a", "out/a"].map((name, index) => [name, `${index}`]);
    const repo = project({ ".gitignore": "out\n", ...Object.fromEntries(files) });
    const script = fc.array(edit, { maxLength: 3 }).map((edits) => edits.join("\n"));
    await inCopy(repo, async (copy) => {
      for (const [inReal, inOwn] of fc.sample(fc.tuple(script, script), { seed, numRuns: 20 })) {
        repo.try(inReal);
        copy.try(inOwn.replaceAll("../", "../own-"));
        await copy.restore();
        expect(copy.sh(STATE), `${inReal}\n--\n${inOwn}`).toBe(repo.sh(STATE));
      }
    });
  });

  test("leaves what has not changed alone, at the same path", async () => {
    const repo = project({ ".gitignore": "node_modules", "node_modules/a/index.js": "", a: "1" });
    const root = await rootOfCopy(repo);
    const mark = join(repo.home, "mark");
    await setMark(mark);
    repo.write({ a: "2" });
    expect(await rootOfCopy(repo)).toBe(root);
    expect((await changedSince(mark, [root])).sort()).toEqual([root, join(root, "a")]);
    expect(walkChanges(mark, [root])).toEqual([root, join(root, "a")]);
  });

  test("undoes what was done to git, and to the folders around the copy", async () => {
    const repo = project({ a: "a", "../sibling/b": "b" });
    const before = fingerprint(repo.at(".."));
    await inCopy(repo, async (copy) => {
      copy.sh("git rm -q a; git commit -qm gone; rm ../sibling; touch ../left");
      await copy.restore();
      expect(copy.sh("git log --format=%s; cat a ../sibling/b; ls ../left 2> /dev/null || :")).toBe("start\nab");
      copy.sh(`cd ..; rm -rf repo; ln -s ${repo.root} repo`);
      await copy.restore();
      expect(copy.sh("rm a; pwd -P")).toBe(copy.root);
    });
    expect(fingerprint(repo.at(".."))).toBe(before);
  });

  test("follows a change of selection, and of where a link leads", async () => {
    const repo = project({ ".gitignore": "gen\ndata", "src/gen/a": "a", "../v1/n": "1", "../v2/n": "2" });
    repo.sh("ln -s v1 ../current; ln -s ../current data");
    await inCopy(repo, (copy) => expect(copy.sh("cat src/gen/a data/n")).toBe("a1"));
    await inCopy(repo, (copy) => expect(["src/gen", "data"].filter(copy.exists)).toEqual([]), {
      ignored: "dependencies",
    });
    await inCopy(repo, (copy) => expect(copy.sh("cat src/gen/a data/n")).toBe("a1"));
    repo.sh("ln -sfn v2 ../current");
    await inCopy(repo, (copy) => expect(copy.sh("cat data/n; echo 3 > data/n")).toBe("2"));
    await inCopy(repo, (copy) => expect(copy.sh("cat data/n")).toBe("2"));
  });

  test("starts anew from a damaged record", async () => {
    const repo = project({ a: "a" });
    await inCopy(repo, (copy) => copy.sh(`echo b > a; echo '{' > ${keptCopy(repo.root)?.folder}/record.json`));
    await inCopy(repo, (copy) => expect(copy.read("a")).toBe("a"));
  });
});

describe("build tools", () => {
  withProgram("make")("make does not keep what an experiment built", async () => {
    const repo = project({ ".gitignore": "out", Makefile: "out: in\n\tcp in out\n", in: "real" });
    repo.sh("make -s");
    await inCopy(repo, async (copy) => {
      copy.put("in", file("experiment"));
      expect(copy.sh("make -s; cat out")).toBe("experiment");
      await copy.restore();
      expect(copy.sh("make -q; cat out")).toBe("real");
    });
  });

  withProgram("cargo").each([{}, { CARGO_TARGET_DIR: "../shared-target" }])(
    "cargo compiles again what an experiment changed, and nothing else (%o)",
    async (env) => {
      const manifest = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
      const main = (text) => `fn main() { print!("${text}"); }`;
      const repo = project({
        ".gitignore": "target/\n",
        "Cargo.toml": `${manifest("app")}[dependencies]\ndep = { path = "dep" }\n`,
        "src/main.rs": main("real"),
        "dep/Cargo.toml": manifest("dep"),
        "dep/src/lib.rs": "",
      });
      const run = "cargo run --offline --color never 2> log; grep -o ' Compiling [a-z]*' log | xargs echo ''";
      repo.sh("cargo build -q --offline", { env });
      const experiment = (copy) => {
        copy.put("src/main.rs", file(main("experiment")));
        expect(copy.sh(run)).toBe("experiment Compiling dep Compiling app");
      };
      await inCopy(repo, experiment, { env });
      await inCopy(repo, (copy) => expect(copy.sh(run)).toBe("real Compiling app"), { env });
      await inCopy(repo, (copy) => expect(copy.sh(run)).toBe("real"), { env, ignored: "dependencies" });
    },
  );
});

describe("the place", () => {
  test("is another for a copy in use, and for a copy of a copy", async () => {
    const repo = project({ a: "real", "../sibling/b": "b" });
    await inCopy(repo, async (outer) => {
      outer.put("a", file("outer"));
      await inCopy(repo, (beside) => expect(beside.read("a")).toBe("real"));
      await inCopy(repo.at(outer.root), (inner) => expect(inner.sh("cat a ../sibling/b; echo > a")).toBe("outerb"));
      expect(outer.read("a")).toBe("outer");
    });
  });

  test.each([
    ["takes no writes", () => "/dev/null/cache"],
    ["lies in the repository", (repo) => join(repo.root, "cache")],
    ["is hidden", (repo) => join(repo.home, ".cache")],
  ])("is a temporary folder when the cache folder %s", async (_, cacheOf) => {
    const repo = project({});
    vi.stubEnv("XDG_CACHE_HOME", cacheOf(repo));
    expect(await rootOfCopy(repo)).toContain("/goalcheck-copies-");
    removeCopies(repo.root);
    expect(readdirSync(repo.root)).toEqual([".git"]);
  });

  test("what is too large is named, and can be shared instead", async () => {
    const repo = project({ ".gitignore": "data", "data/big": "x".repeat(2 ** 21) });
    vi.stubEnv("GOALCHECK_COPY_GB", "0.001");
    const refusal = await rootOfCopy(repo).catch((error) => error);
    // A file system with copy-on-write needs no room.
    if (typeof refusal !== "string") {
      expect(refusal).toBeInstanceOf(CannotCopy);
      expect([refusal.path, refusal.remedy]).toEqual([
        "data",
        expect.stringContaining("add data to GOALCHECK_COPY_SHARE"),
      ]);
    }
    vi.stubEnv("GOALCHECK_COPY_SHARE", "data");
    await inCopy(repo, (copy) => expect(copy.sh("readlink data")).toBe(join(repo.root, "data")));
  });

  test("is freed when its work tree is gone, or newer copies need the room", async () => {
    vi.stubEnv("GOALCHECK_COPY_GB", "0.001");
    const [gone, old, newer] = [10, 600_000, 600_000].map((size) => project({ a: "x".repeat(size) }));
    const roots = [await rootOfCopy(gone), await rootOfCopy(old)];
    gone.sh("cd ..; rm -rf repo");
    roots.push(await rootOfCopy(newer));
    expect(roots.map(existsSync)).toEqual([false, false, true]);
  });
});

describe("through the command line", () => {
  const check = (more) =>
    `require("node:test")("is on", () => { require("node:assert").ok(require("../flag.js")); ${more} });`;

  function editedProject(command = "node --test") {
    const repo = project({
      "GOAL.md": goal(`\`${command}\` → 0 failed`),
      "flag.js": "module.exports = false;",
      "test/flag.test.js": check(""),
    });
    repo.freeze().write({ "flag.js": "module.exports = true;", "test/flag.test.js": check("console.log(1);") });
    return repo;
  }

  test("status shows the copy, and close removes it", () => {
    const repo = editedProject();
    expect([repo.json(["status"]).copy, repo.verify().verdict]).toEqual([null, "done"]);
    const { folder, bytes } = repo.json(["status"]).copy;
    expect([existsSync(folder), bytes > 0]).toEqual([true, true]);
    expect(repo.run(["status"]).stdout).toMatch(/Copy\n.*last used/);
    expect([repo.run(["close"]).status, existsSync(folder)]).toEqual([0, false]);
  });

  test("the first copy is made while the tests run, and gets what they write afterwards", () => {
    const repo = editedProject("sh ../wait.sh && node --test");
    const wait = `case $PWD in */copies/*) exec test -f node_modules/late;; esac
      for try in $(seq 600); do
        [ -f "$XDG_CACHE_HOME"/goalcheck/copies/*/label.json ] && mkdir node_modules && exec touch node_modules/late
        sleep 0.1
      done
      exit 1`;
    repo.write({ "../wait.sh": wait });
    expect(repo.verify().verdict).toBe("done");
  });

  test("no copy is made for slow tests that were only added to", () => {
    const repo = editedProject();
    repo.sh("git checkout -q test");
    repo.write({ "test/slow.test.js": check("return new Promise((done) => setTimeout(done, 4000));") });
    expect([repo.verify().verdict, repo.json(["status"]).copy]).toEqual(["done", null]);
  });

  test("a run that is killed in the copy leaves it to the next, as good as new", async () => {
    const repo = editedProject("sh ../stall.sh && node --test");
    const stall = 'case $PWD in */copies/*) rm flag.js; echo > "$TMPDIR/stalled"; sleep 60;; esac';
    repo.write({ "../stall.sh": stall });
    const child = repo.start(["verify"]);
    await vi.waitUntil(() => repo.exists("../tmp/stalled"), { timeout: 120_000 });
    child.kill("SIGKILL");
    await once(child, "exit");
    repo.write({ "../stall.sh": "" });
    expect(repo.verify().verdict).toBe("done");
    expect(readdirSync(join(repo.json(["status"]).copy.folder, "..")).filter((name) => /-\d$/.test(name))).toHaveLength(
      1,
    );
  });

  test("a partial clone names the fetch that lets it be judged", () => {
    const repo = editedProject();
    repo.sh(`git switch -qc work; git add -A; git commit -qm work; git config uploadpack.allowFilter true
      git clone -q --filter=blob:none -b work "file://$PWD" ../ci`);
    const ci = repo.at("../ci");
    const gate = () => ci.json(["gate", "--base", "origin/main"]);
    const { verdict, findings } = gate();
    expect(verdict).toBe("error");
    ci.sh(/`(git fetch.*)`/.exec(findings[0].fix)?.[1]);
    expect(gate().verdict).toBe("done");
  });
});
