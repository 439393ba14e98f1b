import { expect, test } from "vitest";
import { parseGoal } from "../../src/goal/parse.ts";
import { checksOf, fenced, goalAmong, SAMPLE, underHeading } from "./support.ts";

const termsOf = (body: string) => parseGoal(underHeading(body)).terms;

test("a goal in the plain syntax", () => {
  const goal = parseGoal(SAMPLE);
  expect(goal).toMatchObject({ title: "count words", dialect: "plain", nearMisses: [] });
  expect(goal.terms.criteria.map(({ line, layer }) => [line, layer])).toEqual([
    [5, "function"],
    [6, "function"],
    [7, "function"],
    [9, "regression"],
  ]);
  expect(goal.terms).toMatchObject({
    folder: ".",
    frozen: ["tests/", "pytest.ini"],
    only: ["words.py", "docs/"],
    quick: "python3 -m pytest -q",
    caps: { timeMs: 5_400_000, memoryBytes: 2 ** 31, iterations: 20, stall: null, timeoutMs: null },
  });
});

test.each([
  ["- [ ] Frozen: `./tests/`, `a b.txt`", { frozen: ["tests/", "a b.txt"] }],
  ["**Frozen:** tests, pytest.ini", { frozen: ["tests", "pytest.ini"] }],
  ["FROZEN: src/**/*.snap, tests/__data__/", { frozen: ["src/**/*.snap", "tests/__data__/"] }],
  ["Frozen:\n- `tests/`\n- `a.{js,ts}`", { frozen: ["tests/", "a.{js,ts}"] }],
  ["- Frozen: `tests/` (except `tests/new/`), `GOAL.md`", { frozen: ["tests/", "!tests/new/"] }],
  ["Branch: `export/*`, `fix/{a,b}` (from main)", { branch: ["export/*", "fix/{a,b}"] }],
  ["**Branch:** 001-invoices or main.", { branch: ["001-invoices", "main"] }],
  ["- Only: `.`", { only: ["."] }],
  ["- Only: `**`", { only: ["**"] }],
  ["- Only: `app/[id]/`", { only: ["app/[id]/"] }],
  ["- Editable: `scripts/check.sh`", { editable: ["scripts/check.sh"] }],
  ["- Allow: `suppressions`, snapshots", { allow: ["suppressions", "snapshots"] }],
  ["Setup: `npm ci`\nTeardown: `docker compose down`", { setup: ["npm ci"], teardown: ["docker compose down"] }],
  ["Allow: revised tests and `snapshots`", { allow: ["revised tests", "snapshots"] }],
  ["Serve: `npm start` → 3000", { serve: [{ command: "npm start", address: "3000" }] }],
  ["- Serve: `./api` on port 8080.", { serve: [{ command: "./api", address: "8080" }] }],
  ["Serve: npm start -> localhost:3000/up", { serve: [{ command: "npm start", address: "http://localhost:3000/up" }] }],
  ["Serve: `npm start` → <http://[::1]:3000/>", { serve: [{ command: "npm start", address: "http://[::1]:3000/" }] }],
  ["Serve: `make api` → `:81`, `make web` → 82", { serve: [{ address: "81" }, { address: "82" }] }],
  ["Serve: `make api` → 81\nServe: `make web` → 82", { serve: [{ address: "81" }, { address: "82" }] }],
  ["Serve:\n  - `make api` → 81\n  - `make web` → 82", { serve: [{ address: "81" }, { address: "82" }] }],
  ["Setup: `export A=1; ./seed`", { setup: ["export A=1; ./seed"] }],
  ["Quick: `python3 -m pytest -q --maxfail 1 tests/unit/fast` or so", { quick: null }],
  ["Quick: npm test", { quick: "npm test" }],
  ["Caps: time 1,5 h, stall 4, timeout 2 s", { caps: { timeMs: 5_400_000, stall: 4, timeoutMs: 2000 } }],
  [
    "Caps: time 1h30, iterations 7, memory 512 MB",
    { caps: { timeMs: 5_400_000, iterations: 7, memoryBytes: 2 ** 29 } },
  ],
  [
    "**Tetos:** 20 ciclos × 30 min (≤ 10 h) · memória 8G por ciclo",
    { caps: { timeMs: 36_000_000, iterations: 20, memoryBytes: 2 ** 33 } },
  ],
  ["**Tetos:** 6 ciclos · 20 min por ciclo · tokens ___", { caps: { timeMs: null, iterations: 6 } }],
  ["- `git diff --exit-code -- tests/ pytest.ini` → exit 0", { frozen: ["tests/", "pytest.ini"] }],
  ["- `git diff --stat main -- tests/` → vazio", { frozen: ["tests/"] }],
  ["- `git diff --stat` → only `a.py` and the docs/ folder", { only: ["a.py", "docs/"] }],
  ["- só criar/alterar `a.py` e a pasta longrun/", { only: ["a.py", "longrun/"] }],
  ["## Restrições\n- não mexer em: `tools/` (exceto `tools/a.py`)", { frozen: ["tools/", "!tools/a.py"] }],
  ["## Constraints\n- Do not touch `tests/` lightly", { frozen: [], constraints: ["Do not touch `tests/` lightly"] }],
  ["## Human gates\n- a push to production", { humanGates: ["a push to production"] }],
  [`## Setup\nInstall with \`npm ci\`.\n\nSetup:\n${fenced("sh", "npm ci")}`, { setup: [] }],
])("%j is no criterion", (body, terms) => expect(termsOf(body)).toMatchObject({ ...terms, criteria: [] }));

test("a git diff that checks something else is a command", () => {
  const commands = ["make gen && git diff --exit-code -- gen/", "git diff --check"];
  expect(checksOf(parseGoal(underHeading(commands.map((command) => `- \`${command}\``).join("\n"))))).toEqual(commands);
});

test.each([
  ["Caps: time soon", 'The cap "time soon" cannot be read.'],
  ["Caps: memory 2", 'The cap "memory 2" cannot be read.'],
  ["Caps: 0 iterations", 'The cap "0 iterations" cannot be read.'],
  ["Allow: everything", '"everything" is nothing that a goal can allow.'],
  ["Serve: `npm start`", "The server has no address."],
  ["Serve: `npm start` → https://example.com", "https://example.com is no address on this machine."],
  ["Serve: `npm start` → 70000", "70000 is no address on this machine."],
  ["Frozen: `../other/`", "The path ../other/ lies outside the repository."],
  ["Only: `/etc`", "The path /etc lies outside the repository."],
])("%j is refused with its place", (line, message) => {
  expect(() => termsOf(line)).toThrow(
    expect.objectContaining({ name: "UserError", message, path: "GOAL.md", line: 5 }),
  );
});

test.each([
  ["packages/web/GOAL.md", "packages/web", "packages/web/tests/"],
  ["packages/docs/GOAL.md", "packages/docs", "packages/docs/tests/"],
  ["packages/web/goals/a/GOAL.md", "packages/web", "packages/web/tests/"],
  ["goals/a/GOAL.md", ".", "tests/"],
  [".claude/GOAL.md", ".", "tests/"],
  ["docs/work/GOAL.md", ".", "tests/"],
  ["ideas/search.md", ".", "tests/"],
])("%s works in %s", (path, folder, frozen) => {
  expect(goalAmong({ [path]: "Frozen: `tests/`" }).terms).toMatchObject({ folder, frozen: [frozen] });
});

test.each([
  ["- [x] `make a`\n- [x] Frozen: `t/`", { isDone: true, ticks: 2 }],
  ["- [x] `make a`\n- [ ] `make b`", { isDone: false, ticks: 1 }],
  ["- `make a`", { isDone: false, ticks: 0 }],
  ["- [ ] `make a`\n\n## Status: COMPLETE", { isDone: true }],
  ["- [ ] `make a`\n\nStatus: COMPLETE", { isDone: true }],
  ["- [ ] `make a`\n\n## Status\nBLOCKED: no key", { isDone: false, halt: "BLOCKED" }],
  ["- [ ] `make a`\n  - Status: done\n\n## Log\n- Status: FAILED", { isDone: false, halt: null }],
])("%j claims %j", (body, claims) => expect(parseGoal(underHeading(body)).claims).toMatchObject(claims));
