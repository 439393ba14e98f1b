import { expect, test } from "vitest";
import { isCheckCall } from "../../../src/protect/check-calls.ts";
import { effectsOf } from "../../../src/tools/tasks/effects.ts";
import { isBuild, stagesOf } from "../../../src/tools/tasks/stages.ts";

test.each([
  ["pnpm --filter web dev", ["serves"]],
  ["yarn workspace web start", ["serves"]],
  ["python3 -m http.server", ["serves"]],
  ["uv run uvicorn app:app", ["serves"]],
  ["docker compose -f a.yml up", ["acts", "changes-services", "serves"]],
  ["docker compose up -d", ["acts", "changes-services"]],
  ["node api/server.js", ["may-serve"]],
  ["timeout 5 node server.js", []],
  ["python -m pip install x", ["acts", "installs"]],
  ["npm run deploy", ["acts", "publishes"]],
  ["xargs rm -r src", ["deletes"]],
  ["rm -rf dist", ["acts"]],
  ["npx eslint --fix .", ["edits-files"]],
  ["grep -r -- --fix dev", []],
  ["git merge-base --is-ancestor a b", []],
  ["pytest -k start", []],
])("%s has the effects %j", (call, effects) => expect(effectsOf(call.split(" ")).sort()).toEqual(effects));

test.each([
  ["npm run build:web", true],
  ["cd web && pnpm -r build", true],
  ["make -j 4", true],
  ["cmake --build out", true],
  ["npx tsc", true],
  ["node scripts/build.js", true],
  ["sh -c 'cargo build'", true],
  ["npx tsc --noEmit", false],
  ["make test", false],
  ["test -d build", false],
  ["cd build && node --test", false],
  ["bundle exec rspec", false],
  ["echo 'no build'", false],
  ["npm ci && npm run build", false],
  ["npm run build & sleep 1", false],
])("%s is a build: %s", (command, expected) => expect(isBuild(command)).toBe(expected));

test("a build or an install has a stage to itself", () => {
  const checks = ["a", "b", "npm ci", "make", "c", "ls build"].map((command) => ({ command, criteria: [] }));
  const stages = stagesOf(checks).map((stage) => stage.map(({ command }) => command));
  expect(stages).toEqual([["a", "b"], ["npm ci"], ["make"], ["c", "ls build"]]);
});

test.each([
  ...["python3 -m pytest -q", "npx eslint .", "go vet ./...", "cargo clippy", "shellcheck a.sh", "flake8", "pyright"],
  ...[
    "npm test",
    "npx prettier --check .",
    "pnpm -F web lint:js",
    "make check",
    "node run-tests.js",
    "./validate.sh",
    "bash tests/all.sh",
  ],
  ...["mvn -q verify", "dotnet test", "uv run python checkLinks.py", "bundle exec rspec", "pylint src", "npx tsc"],
])("%s is a check", (call) => expect(isCheckCall(call.split(" "))).toBe(true));

test.each([
  ...[
    "node fetch-latest.js",
    "./contest.sh",
    "python3 inspect.py",
    "./checkout.sh",
    "npm run invalidate",
    "make splint",
  ],
  ...[
    "git checkout test",
    "cp test out",
    "./pack.sh --skip-tests",
    "./app tests/input.txt",
    "pip install pytest",
    "node gen.js test",
  ],
])("%s is no check", (call) => expect(isCheckCall(call.split(" "))).toBe(false));
