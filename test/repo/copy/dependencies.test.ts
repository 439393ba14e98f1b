import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { project } from "../../support/project.ts";
import { file, fingerprint, inCopy } from "./support.ts";

const withProgram = (name) => test.runIf(spawnSync(name, ["--version"]).status === 0);
const manifest = (name, rest = {}) => JSON.stringify({ name, version: "1.0.0", ...rest });

describe("Node", () => {
  function workspaces() {
    const repo = project({
      ".gitignore": "node_modules/\n",
      "package.json": manifest("root", { workspaces: ["packages/*"], scripts: { test: "greet" } }),
      "packages/lib/package.json": manifest("@acme/lib"),
      "packages/lib/index.js": "module.exports = 'real';",
      "packages/cli/package.json": manifest("cli", { bin: { greet: "greet.js" } }),
      "packages/cli/greet.js": "#!/usr/bin/env node\nconsole.log(require('@acme/lib'), require('third'));",
    });
    repo.sh("npm install -s --offline --no-audit");
    repo.write({ "node_modules/third/index.js": "module.exports = 'third';", "node_modules/.vite/results": "old" });
    return repo;
  }

  test("workspaces resolve into the copy, and caches land there", async () => {
    const repo = workspaces();
    const before = fingerprint(repo);
    await inCopy(repo, (copy) => {
      copy.put("packages/lib/index.js", file("module.exports = 'copy';"));
      expect(copy.sh("npm test -s; mkdir node_modules/.vite node_modules/.cache")).toBe("copy third");
      expect(copy.leaks(["packages/lib/index.js"])).toEqual([]);
      copy.sh("npm ci -s --offline --no-audit");
    });
    expect(fingerprint(repo)).toBe(before);
  });

  test("an installed package imports the copy's workspace", async () => {
    const repo = workspaces();
    repo.write({ "node_modules/third/index.js": "module.exports = require('@acme/lib');" });
    await inCopy(repo, (copy) => {
      copy.put("packages/lib/index.js", file("module.exports = 'copy';"));
      expect(copy.sh(`node -p "require('third')"`)).toBe("copy");
    });
  });

  test("pnpm's store, links and launchers work", async () => {
    const repo = project({
      ".gitignore": "node_modules/\n",
      "lib/index.js": "module.exports = 'real';",
      "node_modules/.pnpm/third@1/node_modules/third/index.js": "module.exports = 'third';",
    });
    repo.write({
      "app/node_modules/.bin/where": `#!/bin/sh\nexport NODE_PATH="${repo.root}/node_modules"; echo $NODE_PATH`,
    });
    repo.sh(
      "cd app/node_modules; ln -s ../../lib lib; ln -s ../../node_modules/.pnpm/third@1/node_modules/third third",
    );
    await inCopy(repo, (copy) => {
      copy.put("lib/index.js", file("module.exports = 'copy';"));
      expect(copy.sh(`cd app; node -p "require('lib') + require('third')"`)).toBe("copythird");
      expect(copy.sh("app/node_modules/.bin/where")).toBe(`${copy.root}/node_modules`);
      copy.sh("rm -r node_modules/.pnpm/third@1/node_modules/third");
    });
    expect(repo.exists("node_modules/.pnpm/third@1/node_modules/third/index.js")).toBe(true);
  });

  test("a node_modules that is a link is copied, and so is a tracked one", async () => {
    const repo = project({ "../shared/a/index.js": "", "fixture/node_modules/.hidden/b": "b" });
    repo.sh("ln -s ../shared node_modules");
    await inCopy(repo, (copy) => {
      expect(copy.sh("mkdir node_modules/.cache; ls node_modules/a; cat fixture/node_modules/.hidden/b")).toBe(
        "index.js\nb",
      );
    });
    expect(repo.sh("ls -A ../shared")).toBe("a");
  });
});

describe("Python", () => {
  const finder = (root) => `import sys, importlib.util
MAPPING = {"words": "${root}/src/words.py"}
class Finder:
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, MAPPING[name]) if name in MAPPING else None
sys.meta_path.append(Finder)`;
  const INSTALLS = {
    "a path file": (root) => ({ "words.pth": `${root}/src\n` }),
    "a finder": (root) => ({
      "words.pth": "import __editable___words_finder\n",
      "__editable___words_finder.py": finder(root),
    }),
  };
  const SITE = "-c 'import sysconfig; print(sysconfig.get_path(\"purelib\"))'";
  const words = () => project({ ".gitignore": ".venv/\n", "src/words.py": "print('real')" });

  function userInstall(repo, files) {
    const env = { PYTHONUSERBASE: `${repo.home}/user` };
    repo.at(repo.sh("python3 -c 'import site; print(site.getusersitepackages())'", { env })).write(files);
    return env;
  }

  describe.each(Object.entries(INSTALLS))("installed by %s", (_, install) => {
    test.each([".venv", "../venv"])("in %s imports from the copy, whatever PYTHONPATH is", async (venv) => {
      const repo = words();
      const bin = repo.at(`${venv}/bin`);
      repo.at(repo.sh(`python3 -m venv --without-pip ${venv}; ${venv}/bin/python ${SITE}`)).write(install(repo.root));
      bin.write({ launcher: `#!${bin.root}/python\nimport words` });
      const check = (copy) => {
        copy.put("src/words.py", file("print('copy')"));
        expect(copy.sh("launcher; PYTHONPATH= launcher; python -I -c 'import words'")).toBe("copy\ncopy\ncopy");
        expect(copy.leaks(["src/words.py"])).toEqual([]);
      };
      await inCopy(repo, check, { ignored: "dependencies", env: { PATH: `${bin.root}:${repo.env.PATH}` } });
    });

    test("in the user's own packages imports from the copy", async () => {
      const repo = words();
      const check = (copy) => {
        copy.put("src/words.py", file("print('copy')"));
        expect(copy.sh("python3 -c 'import words'")).toBe("copy");
      };
      await inCopy(repo, check, { env: userInstall(repo, install(repo.root)) });
    });
  });

  const builder = ["python3", "/usr/bin/python3"].find(
    (python) => spawnSync(python, ["-c", "import setuptools, wheel, pip"]).status === 0,
  );

  test.runIf(builder)("pip's own editable install imports from the copy, and may be repeated there", async () => {
    const repo = project({
      ".gitignore": ".venv/\n*.egg-info/\n",
      "words/__init__.py": "def main(): print(__file__)",
      "pyproject.toml": '[project]\nname = "words"\nversion = "1"\nscripts.words = "words:main"\n',
    });
    const install = ".venv/bin/python -m pip install -q --no-index --no-build-isolation -e .";
    repo.sh(`${builder} -m venv --without-pip --system-site-packages .venv; ${install}`);
    const before = fingerprint(repo);
    await inCopy(repo, (copy) => {
      expect(copy.sh(".venv/bin/words")).toBe(`${copy.root}/words/__init__.py`);
      copy.sh(install);
    });
    expect(fingerprint(repo)).toBe(before);
  });

  withProgram("poetry")("Poetry finds its environment from the copy", async () => {
    const repo = project({
      "src/words/__init__.py": "print(__file__)",
      "pyproject.toml": '[project]\nname = "words"\nversion = "1"\n',
    });
    const env = { POETRY_CACHE_DIR: `${repo.home}/poetry`, POETRY_KEYRING_ENABLED: "false", VIRTUAL_ENV: undefined };
    repo.sh("poetry install -q", { env });
    const check = (copy) =>
      expect(copy.sh("poetry run python -c 'import words'")).toBe(`${copy.root}/src/words/__init__.py`);
    await inCopy(repo, check, { env });
  });

  test("an import that cannot be turned is a leak", async () => {
    const repo = words();
    const env = userInstall(repo, { "words.pth": "import unknown_finder\n", "unknown_finder.py": finder(repo.root) });
    const check = (copy) => {
      expect(copy.sh("python3 -c 'import words'")).toBe("real");
      expect(copy.leaks(["src/words.py", "src/other.py"])).toEqual(["src/words.py"]);
    };
    await inCopy(repo, check, { env });
  });

  test("the project's own sitecustomize still runs", async () => {
    const repo = project({ "site/sitecustomize.py": "print(__file__)" });
    const check = (copy) => expect(copy.sh("python3 -c pass 2>&1")).toBe(`${copy.root}/site/sitecustomize.py`);
    await inCopy(repo, check, { env: { PYTHONPATH: `${repo.root}/site` } });
  });
});

test("variables lead into the copy, and only those that led into the tree", async () => {
  const repo = project({});
  repo.sh("ln -s repo ../alias");
  const env = {
    LIST: `${repo.root}/a:${repo.root}-old:/x${repo.root}:${repo.home}/alias`,
    PWD: `${repo.home}/alias`,
    GIT_DIR: "x",
  };
  await inCopy(repo, (copy) => {
    const adapted = copy.adapt(env);
    expect(adapted.LIST).toBe(`${copy.root}/a:${repo.root}-old:/x${repo.root}:${copy.root}`);
    expect(adapted).not.toHaveProperty("GIT_DIR");
    expect(copy.adapt(adapted)).toEqual(adapted);
    expect(copy.adapt({ CARGO_TARGET_DIR: "/shared" }).CARGO_TARGET_DIR).toMatch(/-0\/cargo-target$/);
  });
});

withProgram("cargo")("cargo builds anew, in the copy", async () => {
  const repo = project({
    ".gitignore": "target/\n",
    "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/main.rs": 'fn main() { print!(env!("CARGO_MANIFEST_DIR")); }',
  });
  repo.sh("cargo build -q --offline");
  const before = fingerprint(repo);
  await inCopy(repo, (copy) => expect(copy.sh("test -x target/debug/app; cargo run -q --offline")).toBe(copy.root));
  expect(fingerprint(repo)).toBe(before);
});

withProgram("cmake")("a CMake build is a leak until it is built in the copy", async () => {
  const repo = project({ "CMakeLists.txt": "cmake_minimum_required(VERSION 3.13)\nproject(app NONE)\n" });
  repo.sh("cmake -B build");
  await inCopy(repo, (copy) => {
    expect(copy.leaks(["test.cpp", "test.py"])).toEqual(["test.cpp"]);
    copy.sh("cmake -B build");
    expect(copy.leaks(["test.cpp"])).toEqual([]);
  });
});
