import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { UserError } from "../../../src/errors.ts";
import { copyFile, copyFiles } from "../../../src/repo/copy/bulk.ts";
import { withCopy } from "../../../src/repo/copy/index.ts";
import { openRepository } from "../../../src/repo/repository.ts";
import { project } from "../../support/project.ts";
import { file, fingerprint, inCopy } from "./support.ts";

const copyOne = ({ from, to }) => copyFile(from, to);
const LIST = "find . -name .git -prune -o ! -type d -print | LC_ALL=C sort | cut -c3- | xargs";

describe("the files", () => {
  test("are as they are on disk, under the same name", async () => {
    const odd = '-odd "name"\n完成';
    const repo = project({ "run.sh": "#!/bin/sh\necho ran", edited: "old", deleted: "", [odd]: "odd" });
    repo.sh(
      "git update-index --assume-unchanged edited; echo new > edited; rm deleted; touch added; mkdir empty; mkfifo fifo",
    );
    await inCopy(repo, (copy) => {
      expect([basename(copy.root), copy.sh("./run.sh"), copy.read("edited"), copy.read(odd)]).toEqual([
        "repo",
        "ran",
        "new\n",
        "odd",
      ]);
      expect(["added", "empty", "deleted", "fifo"].filter(copy.exists)).toEqual(["added", "empty"]);
      expect(copy.sh("find . -type f -links +1")).toBe("");
    });
  });

  test.runIf(process.platform === "linux")("may have names that are not UTF-8", async () => {
    const repo = project({});
    repo.sh("mkdir $'caf\\xe9'; echo a > $'caf\\xe9/a'; echo b > $'b\\xff'");
    await inCopy(repo, (copy) => expect(copy.sh("cat $'caf\\xe9/a' $'b\\xff'; ls | wc -l")).toBe("a\nb\n2"));
  });

  test("keep their links, which never lead back", async () => {
    const repo = project({ "src/a": "real", "../outside": "outside" });
    repo.sh(
      'ln -s repo ../alias; ln -s src/a near; ln -s "$PWD/src" far; ln -s ../alias/src around; ln -s ../outside out; ln -s loop loop',
    );
    await inCopy(repo, (copy) => {
      copy.put("src/a", file("copy\n"));
      expect(copy.sh("readlink near loop; cat far/a around/a out")).toBe("src/a\nloop\ncopy\ncopy\noutside");
    });
  });

  test.each([
    [
      "all",
      ".env .gitignore app/.env.local app/gen.local dist/kept dist/out.js node_modules/a/index.js vendor/a/b/c.php",
    ],
    ["dependencies", ".env .gitignore app/.env.local dist/kept node_modules/a/index.js vendor/a/b/c.php"],
  ])("with %s that is ignored", async (ignored, expected) => {
    const ignoredFiles = [
      ".env",
      "app/.env.local",
      "app/gen.local",
      "dist/out.js",
      "dist/kept",
      ".pytest_cache/v",
      "__pycache__/a.pyc",
      "node_modules/a/index.js",
      "vendor/a/b/c.php",
    ];
    const repo = project({
      ".gitignore": ".env*\n*.local\ndist/\n.pytest_cache/\nnode_modules/\nvendor/\n",
      ...Object.fromEntries(ignoredFiles.map((path) => [path, ""])),
    });
    repo.sh("git add -f dist/kept");
    await inCopy(repo, (copy) => expect(copy.sh(LIST)).toBe(expected), { ignored });
  });

  test("large data and output are copied too, holes as holes", async () => {
    const repo = project({ ".gitignore": "data/\nbuild/\n", "data/small": "", "build/small": "" });
    repo.sh("for folder in data build; do dd if=/dev/null of=$folder/big bs=1024 seek=400000 2> /dev/null; done");
    await inCopy(repo, (copy) => {
      expect(copy.sh("wc -c < build/big; echo > data/big; rm data/small").trim()).toBe("409600000");
    });
    expect(repo.sh("wc -c < data/big; ls data")).toBe("409600000\nbig\nsmall");
  });

  test("thousands of them arrive whole, with their run bits and times", async () => {
    const many = Array.from({ length: 2500 }, (_, n) => [`d${n % 7}/f${n}`, n % 3 ? `${n}` : `#!/bin/sh\n${n}`]);
    const repo = project(Object.fromEntries(many));
    repo.sh("find d? -exec touch -t 200102030405 {} +; touch -t 200102030406 mark");
    const survey = "cat d?/* | cksum; find d? -type f -perm -100 | wc -l; find d? -newer mark | wc -l";
    await inCopy(repo, (copy) => expect(copy.sh(survey)).toBe(repo.sh(survey)));
  });

  test("an abort in the middle of thousands ends with its own reason", async () => {
    const from = project({ a: "" }).root;
    const transfers = Array.from({ length: 5000 }, (_, n) => ({ from: `${from}/a`, to: `${from}/a${n}`, size: 0 }));
    const controller = new AbortController();
    const copying = copyFiles(transfers, { names: [], copyOne, signal: controller.signal });
    controller.abort(new Error("enough"));
    await expect(copying).rejects.toThrow("enough");
    expect(readdirSync(from).length).toBeLessThan(transfers.length);
  });

  test("one of thousands that cannot be written fails the copy", async () => {
    const from = project({ a: "", a1234: "taken" }).root;
    const transfers = Array.from({ length: 2500 }, (_, n) => ({ from: `${from}/a`, to: `${from}/a${n}`, size: 0 }));
    await expect(copyFiles(transfers, { names: [], copyOne })).rejects.toThrow(/EEXIST.*a1234/);
  });

  test("an abort stops the copying", async () => {
    const options = { ignored: "all", signal: AbortSignal.abort() };
    await expect(withCopy(openRepository(project({}).root), options, async () => "used")).rejects.toThrow(/abort/);
  });
});

describe("put and reset", () => {
  test("write, remove, prune and bring back", async () => {
    await inCopy(project({ "a/b/c": "c", d: "d" }), (copy) => {
      copy.put("a/b/c", null);
      copy.put("absent/file", null);
      copy.put("d/run", file("#!/bin/sh\necho ran", "executable"));
      copy.put("e", file("d/run", "link"));
      expect(copy.sh("./e; ls")).toBe("ran\nd\ne");
      for (const path of ["d/run", "d", "e", "a/b/c"]) copy.reset(path);
      expect(copy.sh("git status --porcelain; cat a/b/c d")).toBe("cd");
    });
  });

  test("never write through a link", async () => {
    const repo = project({
      ".gitignore": "node_modules",
      "node_modules/a/lib/x": "x",
      "node_modules/a/y": "y",
      "../outside/z": "z",
    });
    repo.sh("mkdir node_modules/.bin; ln -s ../a/y node_modules/.bin/y; ln -s ../outside out");
    const before = fingerprint(repo.at(".."));
    await inCopy(repo, (copy) => {
      for (const path of ["node_modules/.bin/y", "node_modules/a/lib/x", "out/z"]) copy.put(path, file("-"));
      expect(copy.sh("cat node_modules/.bin/y node_modules/a/lib/x out/z node_modules/a/y")).toBe("---y");
      copy.put("node_modules/a/y", null);
      for (const path of ["../x", "/x", ".git/config", ".", ""]) expect(() => copy.put(path, null)).toThrow(UserError);
    });
    expect(fingerprint(repo.at(".."))).toBe(before);
  });

  test("are seen by caches that go by size and time", async () => {
    await inCopy(project({ "n.py": "print(0)" }), (copy) => {
      for (const n of ["1", "2", "3"]) {
        copy.put("n.py", file(`print(${n})`));
        expect(copy.sh("PYTHONDONTWRITEBYTECODE= python3 -c 'import n'; git diff --name-only")).toBe(`${n}\nn.py`);
      }
    });
  });
});

describe("git in the copy", () => {
  const STATE =
    "git status -sb; git for-each-ref; git log --oneline; git diff --cached; git diff-files --name-only; git remote -v | sed /push/d; git stash list";

  test("sees what it sees in the original, and cannot reach it", async () => {
    const repo = project({ a: "a", b: "b", c: "c" });
    repo.sh(`git clone -q --bare . ../origin.git; git remote add origin ../origin.git; git fetch -q; git branch -qu origin/main
      git tag v1; git pack-refs --all; git branch 'odd"name'; echo 1 > a; git add a; echo 2 > b; git update-index --split-index
      printf '#!/bin/sh\\nexit 1' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit; git config core.hooksPath "$PWD/.git/hooks"`);
    const state = repo.sh(STATE);
    const before = fingerprint(repo.at(".."));
    await inCopy(repo, (copy) => {
      expect(copy.sh(STATE)).toBe(state);
      copy.sh("git commit -qam work; git tag -d v1; git reset -q --hard HEAD~; git gc -q --prune=now");
      expect(copy.try("git push origin HEAD:other").status).not.toBe(0);
    });
    expect(fingerprint(repo.at(".."))).toBe(before);
  });

  test.each([
    ["a linked work tree", "git worktree add -q ../other; cd ../other; git commit -qm more --allow-empty"],
    [
      "a detached, shallow clone",
      'git commit -qm more --allow-empty; git clone -q --depth 1 "file://$PWD" ../other; git -C ../other switch -qd',
    ],
    ["a sparse checkout", "git clone -q . ../other; git -C ../other sparse-checkout set a"],
    [
      "a repository of SHA-256",
      "git init -q --object-format=sha256 ../other; git -C ../other commit -qm start --allow-empty",
    ],
  ])("works for %s", async (_, script) => {
    const repo = project({ "a/a": "", "b/b": "" });
    repo.sh(script);
    const other = repo.at("../other");
    await inCopy(other, (copy) => expect(copy.sh(`${STATE}; ls`)).toBe(other.sh(`${STATE}; ls`)));
  });

  test("a nested repository that git cannot open is plain files", async () => {
    const repo = project({ ".gitignore": "broken/", "broken/a": "a" });
    repo.sh("git -C broken init -q; echo '[' > broken/.git/config");
    await inCopy(repo, (copy) => expect(copy.sh("ls -A broken")).toBe("a"));
  });

  test("works before the first commit", async () => {
    await inCopy(project({ a: "" }, { commit: false }), (copy) => expect(copy.sh("git status -s")).toBe("?? a"));
  });

  test("submodules and nested repositories are its own too", async () => {
    const repo = project({ "../lib/a": "a", "../lib/.gitignore": "*.o" });
    repo.sh(`(cd ../lib; git init -q; git add .; git commit -qm lib)
      git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm lib; git clone -q ../lib nested; touch lib/a.o`);
    const before = fingerprint(repo);
    const check = (copy) => {
      expect(copy.sh("git status -s; ls lib; cat nested/a")).toBe("?? nested/\na\na");
      copy.sh("for folder in lib nested; do git -C $folder rm -q a; git -C $folder commit -qm gone; done");
    };
    await inCopy(repo, check, { ignored: "dependencies" });
    expect(fingerprint(repo)).toBe(before);
  });
});
