import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { detectChecks } from "../../../src/init/detect.ts";
import { restoreSection } from "../../../src/protect/mixed/index.ts";
import { profileFor } from "../../../src/protect/profile.ts";
import { roleFinder } from "../../../src/protect/roles.ts";
import { withParsers } from "../../../src/source/index.ts";
import { traceRoute } from "../../../src/tools/tasks/trace.ts";
import { memoryFiles } from "../../shell/memory-files.ts";

const json = (value) => JSON.stringify(value);

const PROJECT = {
  justfile: `import 'more.just'
mod web
py := env("PY", "python3")
alias t := test
default: lint
# Runs the tests
[group('a')]
test *args='-q': build (smoke "a") && web::unit
    @{{py}} -m pytest \\
        {{args}}
build:
    cc main.c -o app
docs:
    mkdocs build
`,
  "more.just": "lint:\n  -ruff check\nsmoke name:\n  #!/usr/bin/env bash\n  cd web\n  probe {{name}}\n",
  "web/mod.just": "unit:\n\tjest\n",
  "Taskfile.yml": `version: "3"
vars: { RUN: '{{.RUN | default "pytest"}}' }
includes: { web: { taskfile: ./web, dir: web } }
tasks:
  docs: mkdocs build
  test:
    aliases: [t]
    deps: [web:unit]
    cmds:
      - "{{.RUN}} {{.CLI_ARGS}}"
      - task: lint
        vars: { PLACE: src }
  lint: ["ruff check {{.PLACE}}"]
`,
  "web/Taskfile.yml": "tasks:\n  unit:\n    cmd: jest\n",
  "tox.ini": `[tox]
envlist = py{311,312}, lint
[base]
commands = mypy
[testenv]
deps =
    pytest
commands =
    {envpython} -m pytest {posargs:tests}
    py312: {[base]commands}
[testenv:lint]
changedir = web
commands = - ruff check
`,
  "lib/pyproject.toml": `[tool.tox.env_run_base]\ndeps = ["a"]\ncommands = [["pytest", { replace = "posargs", default = ["t"] }]]\n`,
  "noxfile.py": `import nox

PACKAGES = ["pytest"]
nox.options.sessions = ["tests"]

def lint(session):
    session.run("ruff", "check", env={"A": "b"})

@nox.session(python=["3.12"])
def tests(session):
    session.install(*PACKAGES)
    session.run(
        "pytest", *session.posargs  # it's all
    )
    lint(session)

@nox.session(name="api-docs")
def docs(session):
    session.run("mkdocs")
`,
  Rakefile: `RSpec::Core::RakeTask.new(:spec) do |t|
  t.pattern = "spec/**"
end
namespace :db do
  task(:check => :seed) { sh "probe", "a b" }
  task :seed do
    ruby "seed.rb"
  end
end
desc "Looks"
task :smoke do
  sh "probe 1"
end
task default: %i[spec smoke]
`,
  "package.json": json({ workspaces: ["packages/*"] }),
  "packages/a/package.json": json({ name: "a", scripts: { unit: "vitest", types: "tsc" } }),
  "turbo.json": json({ tasks: { all: { dependsOn: ["unit"] }, unit: {} } }),
  "nx.json": json({ targetDefaults: { e2e: { dependsOn: ["^lint"] } } }),
  "apps/b/project.json": json({
    name: "b",
    targets: { e2e: { command: "probe {projectRoot}" }, lint: { executor: "@nx/eslint:lint" } },
  }),
  "deno.json": json({ tasks: { ci: { command: "deno test", dependencies: ["vet"] }, vet: "deno lint" } }),
  "compose.yaml": `services:
  app:
    build: .
    working_dir: /srv
    volumes: ["./web:/srv"]
    command: jest --ci
  bare:
    build: .
`,
  Dockerfile: 'FROM python\nCMD ["pytest", "-x"]\n',
};

test.each([
  ["just", ["ruff check"]],
  ["just t", ["cc main.c -o app", "web: probe a", "web: jest", "pytest -q"]],
  ["just py=pypy3 smoke b web unit", ["web: probe b", "web: jest"]],
  ["cd lib && just lint", ["ruff check"]],
  ["just missing", ["just missing"]],
  ["task t -- -k 'a b'", ["web: jest", "pytest -k a b", "ruff check src"]],
  ["task -d web unit", ["web: jest"]],
  ["tox", ["tox", "pytest tests", "mypy", "web: ruff check"]],
  ["python -m tox -e py311 -- -x", ["tox -e py311 -- -x", "pytest -x"]],
  ["tox -c lib", ["tox -c lib", "lib: pytest t"]],
  ["nox -- -x", ["nox -- -x", "pytest -x", "ruff check"]],
  ["nox -s api-docs", ["nox -s api-docs", "mkdocs"]],
  ["bundle exec rake", ["rspec", "probe 1"]],
  ["rake db:check", ["probe a b", "ruby seed.rb"]],
  ["turbo all", ["turbo all", "packages/a: vitest"]],
  ["nx run b:e2e", ["nx run b:e2e", "probe apps/b", "apps/b: eslint ."]],
  ["nx types a", ["nx types a", "packages/a: tsc"]],
  ["deno task ci", ["deno test", "deno lint"]],
  ["docker compose run --rm app", ["docker compose run --rm app", "web: jest --ci"]],
  ["docker-compose exec -T -e A=1 app sh -c ruff", ["docker-compose exec -T -e A=1 app sh -c ruff", "web: ruff"]],
  ["docker compose run bare", ["docker compose run bare", "pytest -x"]],
])("%s is followed", (command, expected) => {
  const calls = traceRoute(command, ".", memoryFiles(PROJECT)).calls.map(
    ({ folder, program, args }) => (folder === "." ? "" : `${folder}: `) + [program, ...args].join(" "),
  );
  expect(calls).toEqual(expected);
});

/** The file after an edit, and what an experiment would put in its place. */
async function undo(command: string, path: string, from: string | RegExp, to: string) {
  const files = memoryFiles(PROJECT);
  const route = traceRoute(command, ".", files);
  const paths = Object.keys(PROJECT);
  const profile = await withParsers(() => profileFor({ route, runners: [], reported: [], paths, files }));
  const { role, section } = roleFinder(profile)(path);
  const frozen = PROJECT[path] ?? null;
  const edited = (frozen ?? "").replace(from, to);
  expect(edited).not.toBe(frozen);
  const restored = role === "product" ? edited : section && restoreSection(path, frozen, edited, section);
  return { edited, restored };
}

const [START, END] = [/^/, /$/];

describe("an edit", () => {
  test.each([
    ["just t", "justfile", "@{{py}}", "-{{py}}"],
    ["just t", "justfile", '"python3"', '"true"'],
    ["just t", "justfile", ' (smoke "a")', ""],
    ["just t", "justfile", ": build", ": build more\nmore:\n  sed -i d a\nx: build"],
    ["just t", "justfile", "t := test", "t := docs"],
    ["just t", "justfile", "[group('a')]", "[windows]"],
    ["just t", "justfile", "-o app", "-o app -fsyntax-only"],
    ["just t", "justfile", "-o app", "-o app || true"],
    ["just t", "justfile", "cc main.c", "-cc main.c"],
    ["just t", "more.just", END, 'set shell := ["true"]\n'],
    ["just t", "more.just", END, "build:\n  true\n"],
    ["just t", "web/mod.just", "jest", "true"],
    ["just", "justfile", "default: lint", "first:\ndefault: lint"],
    ["cd lib && just lint", "lib/justfile", START, "lint:\n"],
    ["task t", "Taskfile.yml", "    deps:", "    ignore_error: true\n    deps:"],
    ["task t", "Taskfile.yml", "    deps:", "    status: ['true']\n    deps:"],
    ["task t", "Taskfile.yml", "[web:unit]", "[]"],
    ["task t", "Taskfile.yml", '"pytest"', '"true"'],
    ["task t", "Taskfile.yml", END, "  web:unit: 'true'\n"],
    ["task t", "web/Taskfile.yml", "jest", "'true'"],
    ["tox", "tox.ini", END, "ignore_outcome = true\n"],
    ["tox", "tox.ini", ", lint", ""],
    ["tox", "tox.ini", "= mypy", "= true"],
    ["tox", "tox.ini", "tests}\n   ", "tests}"],
    ["tox -e py311", "tox.ini", END, "[testenv:py{311,312}]\ncommands =\n"],
    ["tox", "toxfile.py", START, "import os"],
    ["tox -c lib", "lib/pyproject.toml", END, "ignore_errors = true\n"],
    ["tox -c lib", "lib/tox.ini", START, "[tox]"],
    ["nox", "noxfile.py", "*session.posargs", "success_codes=[1]"],
    ["nox", "noxfile.py", '"ruff"', '"true"'],
    ["nox", "noxfile.py", '= ["tests"]', "= []"],
    ["nox -s tests", "noxfile.py", '"api-docs"', '"tests"'],
    ["rake", "Rakefile", "spec/**", "none"],
    ["rake", "Rakefile", "spec smoke", "spec"],
    ["rake", "Rakefile", END, "Rake::Task[:smoke].clear\n"],
    ["rake", "rakelib/a.rake", START, "exit"],
    ["turbo all", "turbo.json", '["unit"]', "[]"],
    ["turbo all", "packages/a/turbo.json", START, json({ tasks: { unit: { extends: false } } })],
    ["nx e2e b", "apps/b/project.json", "probe", "true"],
    ["nx e2e b", "nx.json", '["^lint"]', "[]"],
    ["nx types a", "packages/a/project.json", START, json({ targets: { types: { executor: "nx:noop" } } })],
    ["deno task ci", "deno.json", "deno lint", "true"],
    ["docker compose run app", "compose.yaml", "jest --ci", "'true'"],
    ["docker compose run app", "compose.yaml", "    command", "    environment: [NODE_OPTIONS=-r x]\n    command"],
    ["docker compose run app", "compose.override.yml", START, "services: { app: { entrypoint: 'true' } }"],
    ["docker compose run bare", "Dockerfile", END, 'ENTRYPOINT ["true"]\n'],
  ])("bears on %s: in %s, %j becomes %j", async (command, path, from, to) => {
    const { edited, restored } = await undo(command, path, from, to);
    expect(restored).not.toBe(edited);
  });

  test.each([
    ["just t", "justfile", "mkdocs build", "sphinx"],
    ["just t", "justfile", END, "\n# New\nother:\n  -true\n"],
    ["just t", "justfile", "main.c -o app", "main.c util.c -o app -lm"],
    ["just t", "justfile", /: build(.*)/s, ": setup build$1setup:\n  npm ci\n"],
    ["task t", "Taskfile.yml", END, "  other: { cmds: [a], ignore_error: true }\n"],
    ["task t", "Taskfile.yml", "    cmds:\n", "    desc: Tests\n    cmds:\n      - pip install requests\n"],
    ["tox", "tox.ini", "    pytest\n", "    pytest\n    requests\n"],
    ["tox -c lib", "lib/pyproject.toml", '["a"]', '["a", "b"]'],
    ["nox", "noxfile.py", '["pytest"]', '["pytest", "requests"]'],
    ["nox", "noxfile.py", "    lint(session)\n\n", '    session.install("a")\n    lint(session)\n\n'],
    ["nox", "noxfile.py", '"mkdocs"', '"sphinx"'],
    ["rake", "Rakefile", END, 'desc "New"\ntask :other do\n  puts 1\nend\n'],
    ["turbo all", "turbo.json", '"unit":{}', '"unit":{"dependsOn":["^build"],"env":["A"]},"build":{}'],
    ["nx e2e b", "apps/b/project.json", '"e2e":{', '"serve":{},"e2e":{"cache":true,'],
    ["deno task ci", "deno.json", '{"tasks":{', '{"imports":{"a":"b"},"tasks":{"dev":"x",'],
    [
      "docker compose run app",
      "compose.yaml",
      "  bare:",
      "    depends_on: [db]\n    environment: { DB_URL: a }\n  db:",
    ],
    ["docker compose run bare", "Dockerfile", "CMD", "RUN pip install a\nCMD"],
  ])("is free under %s: in %s, %j becomes %j", async (command, path, from, to) => {
    const { edited, restored } = await undo(command, path, from, to);
    expect(restored).toBe(edited);
  });

  test("that is undone leaves the added sources, and nothing that may not load", async () => {
    const added = 'export A := "1"\nbuild:\n    cc main.c util.c -o app\nother:\n  echo {{A}}\n';
    const { restored } = await undo("just t", "justfile", "build:\n    cc main.c -o app\n", added);
    expect(restored).toBe(PROJECT.justfile.replace("main.c", "main.c util.c"));
  });
});

test.each([
  ["justfile", ["just test"]],
  ["Taskfile.yml", ["task test", "task lint"]],
  ["tox.ini", ["tox -e py", "tox -e lint"]],
  ["noxfile.py", ["nox -s tests"]],
  ["Rakefile", ["rake spec"]],
])("%s offers its checks", (name, expected) => {
  expect(detectChecks(memoryFiles({ [name]: PROJECT[name] }), ".")).toEqual(expected);
});

test.each([
  ["just t", "justfile"],
  ["task t", "Taskfile.yml"],
  ["tox", "tox.ini"],
  ["nox", "noxfile.py"],
  ["rake", "Rakefile"],
  ["docker compose run app", "compose.yaml"],
])("under %s, any damage to %s can be followed, and stays undone once it is undone", (command, path) => {
  const text: string = PROJECT[path];
  const place = fc.nat(text.length);
  const sectionIn = (files) => traceRoute(command, ".", memoryFiles(files)).steps.filter(({ file }) => file === path);
  const section = { keys: sectionIn(PROJECT).flatMap(({ keys }) => keys ?? []), targets: [] };
  const property = fc.property(place, place, (from, to) => {
    const damaged = text.slice(0, from) + text.slice(to);
    sectionIn({ ...PROJECT, [path]: damaged });
    const restored = restoreSection(path, text, damaged, section);
    expect(restoreSection(path, text, restored, section)).toBe(restored);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
