import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { traceRoute } from "../../../src/tools/tasks/trace.ts";
import { memoryFiles } from "../../shell/memory-files.ts";

type Contents = Parameters<typeof memoryFiles>[0];

const trace = (command: string, contents?: Contents, folder = ".") =>
  traceRoute(command, folder, memoryFiles(contents));

/** Each call as "folder: program args", without the folder at the root. */
function calls(command: string, contents?: Contents, folder = ".") {
  return trace(command, contents, folder).calls.map(
    (call) => (call.folder === "." ? "" : `${call.folder}: `) + [call.program, ...call.args].join(" "),
  );
}

describe("the shell", () => {
  test.each([
    ["pytest -q 2>&1 | tail -1", ["pytest -q", "tail -1"]],
    [`grep -c "a; b" 'c | d' e\\ f`, ["grep -c a; b c | d e f"]],
    ["cd web && jest; cd ..; ruff", ["web: jest", "ruff"]],
    ["(cd web && jest) && ruff", ["web: jest", "ruff"]],
    ["pushd web >/dev/null; jest; popd; ruff", ["web: jest", "ruff"]],
    ['test "$(wc -l < a)" -eq 3', ["wc -l"]],
    ["echo `date` $((1 + 2))", ["date"]],
    ["diff <(sort a) b", ["sort a", "diff $(…) b"]],
    ["if ! mypy .; then exit 1; elif ruff; then :; else jest; fi", ["mypy .", "ruff", "jest"]],
    ["for f in a b; do ruff $f; done; jest", ["ruff a", "ruff b", "jest"]],
    ["for ((i=0;i<3;i++)); do jest; done", ["jest"]],
    ["while read -r f; do ruff; done < list", ["ruff"]],
    ["case $x in\n a|b) jest;;\n *) ruff\nesac; mypy", ["jest", "ruff", "mypy"]],
    ['run() { "$@" || exit 1; }; unused() { rm x; }; run pytest -q', ["pytest -q"]],
    ["function f {\n f; jest\n}\nf", ["jest"]],
    ["[[ -f a && $x =~ (b|c) ]] && { jest; }", ["jest"]],
    ["cat <<'EOF' | wc -l\nrm -rf x\nEOF\njest", ["cat", "wc -l", "jest"]],
    ["bash <<EOF\njest\nEOF", ["jest"]],
    [`bash -euo pipefail -c 'cd a && jest "$1"' _ x`, ["a: jest x"]],
    ["sh -lc jest # ruff", ["jest"]],
    ["jest \\\n  --ci &> log", ["jest --ci"]],
    ['R="ruff check"; $R .', ["ruff check ."]],
    [`args=(-q\n -x); "\${PYTHON:-python3}" -m pytest "\${args[@]}"`, ["pytest -q -x"]],
    ["eval 'jest --ci'", ["jest --ci"]],
    ["command -v jq; $UNKNOWN x", []],
    ["jest 'unclosed", ["jest unclosed"]],
  ])("%s", (command, expected) => expect(calls(command)).toEqual(expected));

  test("gives a call the variables that are set for it", () => {
    const [call] = trace("export A=1; B=2; C='x y' env D=4 python3 -m pytest -q").calls;
    expect(call).toEqual({
      program: "pytest",
      args: ["-q"],
      folder: ".",
      assigns: { A: "1", C: "x y", D: "4" },
      isPythonModule: true,
    });
  });

  test("lists the programs that PATH has to supply", () => {
    const command = "cd . && time timeout 5 uv run pytest | grep ok; npx jest; ./x.sh; npm test; echo";
    const contents = { "package.json": { scripts: { test: "vitest && jq" } }, "node_modules/.bin/vitest": "" };
    expect(trace(command, contents).programs).toEqual(["timeout", "uv", "grep", "npx", "npm", "jq"]);
  });
});

describe("launchers", () => {
  test.each([
    "npx -y runner@2 -q",
    "npx --package typescript -- runner -q",
    "npx -c 'runner -q'",
    "npx @scope/runner@latest -q",
    "npm exec -- runner -q",
    "bunx runner -q",
    "pnpm exec runner -q",
    "pnpm dlx runner -q",
    "uv run --with x --frozen runner -q",
    "uv run -m runner -q",
    "uv --quiet tool run runner -q",
    "uvx runner==1.2 -q",
    "poetry run python -m runner -q",
    "conda run -n env runner -q",
    "bundle exec runner -q",
    ".venv/bin/python3.12 -X dev -W error -um runner -q",
    "python -m coverage run --source src -m runner -q",
    "/usr/bin/env -u A B=1 runner -q",
    "cross-env A=1 runner -q",
    "dotenv -e .env -- runner -q",
    "timeout -k 5 60s nice -n 5 runner -q",
    "xargs -n1 -I {} runner -q",
    "c8 --reporter text --check-coverage runner -q",
    "node --experimental-vm-modules node_modules/runner/bin/cli.js -q",
    "node ./node_modules/.bin/runner -q",
    "./node_modules/.bin/runner -q",
    "php vendor/bin/runner -q",
  ])("%s", (command) => expect(calls(command)).toEqual(["runner -q"]));

  test.each(["uv sync", "nyc report", "npm ci", "bun test", "yarn install", "coverage report", "env", "bash -n a.sh"])(
    "%s is an end of the route",
    (command) => expect(calls(command)).toEqual([command]),
  );
});

describe("scripts", () => {
  const names = ["check.py", "cli.js", "a.test.js", "tools/check.py", "pkg/__main__.py", "v.ts", "c.rb"];
  const contents = Object.fromEntries(names.map((name) => [name, ""]));

  test.each([
    ["python3 -u check.py cli.js", ["check.py"]],
    ["./check.py", ["check.py"]],
    ["uv run check.py", ["check.py"]],
    ["coverage run check.py", ["check.py"]],
    ["python -m tools.check && python -m pkg", ["tools/check.py", "pkg/__main__.py"]],
    ["cd tools && python check.py", ["tools/check.py"]],
    ["node -r dotenv/config cli", ["cli.js"]],
    ["npx tsx v.ts", ["v.ts"]],
    ["bun v.ts", ["v.ts"]],
    ["bun run ./v.ts", ["v.ts"]],
    ["deno run -A v.ts", ["v.ts"]],
    ["ruby -Ilib c.rb", ["c.rb"]],
    ["node --test a.test.js; pytest check.py; bun test a.test.js; python -c 'x' check.py", []],
    ["python3 absent.py; python3 ../check.py; python3 /check.py", []],
  ])("%s", (command, expected) => expect(trace(command, contents).scripts).toEqual(expected));

  test("ends at a runner that the project keeps a copy of", () => {
    expect(calls("./gradlew test", { gradlew: "#!/bin/sh\nexec java" })).toEqual(["gradlew test"]);
  });

  test("follows a shell script that finds its own way", () => {
    const project = {
      "ci/run": `#!/usr/bin/env bash\nHERE="$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd)"\n. "$HERE/lib.sh"\ncd "$HERE/../api"\nsuite "$@"\nfor t in "$HERE"/t/*.sh; do sh "$t"; done`,
      "ci/lib.sh": 'suite() { pytest -c "$(git rev-parse --show-toplevel)/p.ini" "$@"; }',
      "ci/t/a.sh": "../ci/run -q",
    };
    expect(calls("ci/run -q", project)).toContain("api: pytest -c ../p.ini -q");
    expect(trace("ci/run -q", project).scripts).toEqual(["ci/run", "ci/lib.sh", "ci/t/a.sh"]);
  });
});

describe("package scripts", () => {
  const scripts = { test: "jest", "lint:js": "eslint .", "lint:ts": "tsc", loop: "npm run loop -- x" };
  const contents = {
    "package.json": { workspaces: ["packages/*"], scripts },
    "packages/a/package.json": { name: "@s/a", scripts: { test: "vitest", build: "tsc" } },
    "packages/b/package.json": { name: "b", scripts: { test: "mocha" } },
    "turbo.json": { tasks: { test: { dependsOn: ["^build"] } } },
  };
  const [a, b] = ["packages/a: vitest", "packages/b: mocha"];

  test.each([
    ["npm test --silent -- -t 'a b'", ["jest -t a b"]],
    ["npm t file", ["jest file"]],
    ["cd src && npm run -s test", ["jest"]],
    ["yarn test --ci", ["jest --ci"]],
    ["bun run test", ["jest"]],
    ["node --run test", ["jest"]],
    ["pnpm lint:js", ["eslint ."]],
    ["pnpm vitest run", ["vitest run"]],
    ["yarn run mocha", ["mocha"]],
    ["pnpm run /^lint:/", ["eslint .", "tsc"]],
    ["run-s 'lint:*' test", ["eslint .", "tsc", "jest"]],
    ["concurrently -n a,b 'npm:lint:*' 'ruff .'", ["eslint .", "tsc", "ruff ."]],
    ["npm --prefix packages/a test", [a]],
    ["npm test -w packages/b", [b]],
    ["npm test --workspace=@s/a", [a]],
    ["npm test -ws", [a, b]],
    ["pnpm -C packages/a test", [a]],
    ["pnpm -r test", [a, b]],
    ["pnpm --filter a... run test", [a]],
    ["pnpm --filter '!b' test", [a]],
    ["pnpm -F './packages/*' exec tsc", ["packages/a: tsc", "packages/b: tsc"]],
    ["yarn workspace b test", [b]],
    ["yarn workspaces foreach -A run test", [a, b]],
    ["turbo run test --filter=@s/a", ["turbo run test --filter=@s/a", a, "packages/a: tsc"]],
    ["lerna run test --scope b", ["lerna run test --scope b", b]],
    ["nx run-many -t test", ["nx run-many -t test", a, b]],
    ["npm run loop", []],
  ])("%s", (command, expected) => expect(calls(command, contents)).toEqual(expected));

  test("reads the members of a pnpm workspace", () => {
    const workspace = "packages:\n  # all\n  - 'packages/*'\n  - '!packages/b'\ncatalog:\n  x: 1\n";
    expect(calls("pnpm -r test", { ...contents, "pnpm-workspace.yaml": workspace })).toEqual([a]);
  });

  test("counts absent scripts as steps, even with no package.json", () => {
    const step = (name: string) => ({ kind: "package-script", file: "web/package.json", name, exists: false });
    expect(trace("npm test", {}, "web").steps).toEqual(["pretest", "test", "posttest"].map(step));
  });

  test("reads no manifest that the command does not go through", () => {
    const read: string[] = [];
    const files = memoryFiles({ ...contents, Makefile: "" });
    traceRoute("pytest -q && npx jest", ".", { ...files, read: (path) => (read.push(path) ? files.read(path) : null) });
    expect(read).toEqual([]);
  });
});

describe("make", () => {
  const Makefile = `PY ?= python3
RUN := $(PY) -m pytest # the runner
include rules.mk
-include $(OBJS:.o=.d)
define lint
ruff check $(1)
endef
.PHONY: all test
all: test lint
test: app | out
\t@$(RUN) \\
\t  -q $(ARGS)
lint: ; -$(call lint,src)
sub:
\tcd a; echo $$HOME
\t$(MAKE) -C web check
unit-%:
\tgo test ./$*
loop: loop
\t$(MAKE) loop $(SELF)
SELF = $(SELF)
`;
  const contents = {
    Makefile,
    "rules.mk": "OBJS = a.o\napp: $(OBJS)\n\t$(CC) -o $@ $^\n",
    "web/GNUmakefile": "check:\n\tjest\n",
  };
  const build = "cc -o app a.o";

  test.each([
    ["make all", [build, "pytest -q", "ruff check src"]],
    ["make", [build]],
    ["make -j 4 test ARGS=-x", [build, "pytest -q -x"]],
    ["make -s sub", ["web: jest"]],
    ["make -Cweb", ["web: jest"]],
    ["make -f rules.mk app", [build]],
    ["make unit-api", ["go test ./api"]],
    ["make loop", []],
  ])("%s", (command, expected) => expect(calls(command, contents)).toEqual(expected));

  test("names each target in every makefile that could define it", () => {
    const steps = trace("make test", contents).steps.map(({ file, name, exists }) => `${file} ${name} ${exists}`);
    expect(steps).toEqual(["Makefile test true", "rules.mk test false", "Makefile app false", "rules.mk app true"]);
    expect(trace("make check").steps).toEqual([
      { kind: "make-target", file: "Makefile", name: "check", exists: false },
    ]);
  });
});

describe("any text", () => {
  const pieces =
    `$( ) ( \${ } { " ' \` \\ \n \t ; ;; && | <<E E < > $ $@ = : % # case in esac for do done f() f cd .. npm run test
    make -C -f include define endef ifeq endif bash -c . x.sh eval pnpm --filter * [ ! A=$A$A turbo`.split(/ +/);
  const text = fc.array(fc.constantFrom(...pieces, " ", " ", " "), { maxLength: 40 }).map((words) => words.join(""));
  const spaced = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((words) => words.join(" "));

  test("is read without throwing, and leads to no path outside the repository", () => {
    const property = fc.property(fc.oneof(text, spaced, fc.string({ unit: "binary" })), (body) => {
      const contents = {
        "x.sh": body,
        Makefile: `all:\n\t${body}\n${body}`,
        "package.json": { workspaces: [body], scripts: { test: body } },
      };
      const route = trace(`sh x.sh; make; npm test; pnpm -r test; ${body}`, contents);
      expect(route.calls.filter(({ folder }) => /^(\.\.)?(\/|$)/.test(folder))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test.each([
    "$(",
    "(",
    '"$(',
    "${a:-",
    "{ ",
    "f() ",
    "eval ",
    "env ",
    "a=$a$a$a;",
    "case a in a) ",
    "[[ ",
    "a",
    "for a in 1 2 3; do ",
  ])("ends on a long run of %j", (piece) => expect(calls(`jest; a=b; ${piece.repeat(20_000)}`)[0]).toBe("jest"));
});
