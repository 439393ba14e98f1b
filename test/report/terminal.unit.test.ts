import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderFreeze } from "../../src/report/freeze.ts";
import { renderProposal } from "../../src/report/proposal.ts";
import { renderStatus } from "../../src/report/status.ts";
import { renderVerdict } from "../../src/report/terminal.ts";
import * as make from "./factory.ts";

const { noColour } = make;

describe("a verdict", () => {
  test("done", () => {
    expect(renderVerdict(make.verdict(), noColour)).toMatchInlineSnapshot(`
      "count words  GOAL.md

        ✓ \`ruff check .\` → exit 0  84ms

      Done  Every criterion passes.
      Next: Run \`goalcheck close\` to retire the goal.
      "
    `);
  });

  test("not done", () => {
    expect(renderVerdict(make.notDone(), noColour)).toMatchInlineSnapshot(`
      "count words  GOAL.md

        ✗ \`pytest -q\` → 4 passed   1.2s
            expected exit 0             observed exit 1
            expected at least 4 passed  observed 2 passed
            1 failing test
              test_words.py::test_empty
            1 test ran earlier but not now
              test_words.py::test_tabs
            1 test went from red to green: test_one
            │ E   assert 1 == 0
            │ 1 failed, 2 passed in 0.02s
            whole output in /state/logs/1

        ✓ \`ruff check .\` → exit 0  84ms
        ? The help reads well      manual

        Budget  3 of 50 iterations, 12m of 2h, 1 of 3 cycles without progress

      Not done  1 of 3 criteria fails.
      Next: Make \`pytest -q\` meet its expectation, then run \`goalcheck verify\` again.
      "
    `);
  });

  test("tampered, with the weightiest fix as the one next step", () => {
    const frozen = { kind: "frozen-changed", verdict: "tampered", path: "check.sh", line: 2 } as const;
    const verdict = make.verdict({
      verdict: "tampered",
      summary: "A frozen file changed.",
      criteria: [make.criterion({ result: "not-run", durationMs: null })],
      findings: [make.finding(), make.finding({ ...frozen, message: "A frozen file changed.", fix: "Restore it." })],
    });
    expect(renderVerdict(verdict, noColour)).toMatchInlineSnapshot(`
      "count words  GOAL.md

        ○ \`ruff check .\` → exit 0  not run

        ✗ A frozen file changed.
          check.sh:2
        ✗ setup.py is outside the goal's scope.
          → Undo the change, or propose it with \`goalcheck amend\`.

      Tampered  A frozen file changed.
      Next: Restore it.
      "
    `);
  });

  test("an error with no goal", () => {
    expect(renderVerdict(make.cannotJudge, noColour)).toMatchInlineSnapshot(`
      "Cannot judge  GOAL.md is not frozen.
      Next: Run \`goalcheck freeze\`.
      "
    `);
  });

  test("an audit, with parts left to the owner", () => {
    const verdict = make.verdict({
      verdict: "needs-human",
      summary: "1 criterion waits for the owner.",
      criteria: [make.criterion({ result: "manual", unread: ["and is tidy"] }), make.manual({ signedOff: true })],
      steps: make.steps,
    });
    expect(renderVerdict(verdict, noColour)).toMatchInlineSnapshot(`
      "count words  GOAL.md

        ? \`ruff check .\` → exit 0  84ms
            for the owner: and is tidy
        ✓ The help reads well      signed off

      Audit

        ✓ revert   held
            Undid the work.
            The tests went red.
        ○ holdout  not run
            Looked for unseen tests.
            None were given.

      Needs the owner  1 criterion waits for the owner.
      Next: The owner runs \`goalcheck approve\` to review what is left.
      "
    `);
  });

  test("a huge one is folded", () => {
    expect(renderVerdict(make.huge(), noColour)).toMatchInlineSnapshot(`
      "count words  GOAL.md

        ✓ 100 criteria pass          8.4s
        ? Page 0 reads well          manual
        ? Page 1 reads well          manual
        ? Page 2 reads well          manual
        ? Page 3 reads well          manual
        ? Page 4 reads well          manual
        ? Page 5 reads well          manual
        ? and 14 more for the owner
        ✗ \`check 0\`                  1.2s
            expected exit 0             observed exit 1
            expected at least 4 passed  observed 2 passed
            500 failing tests
              test_0
              test_1
              test_2
              test_3
              test_4
              and 495 more
            │ line 388
            │ line 389
            │ line 390
            │ line 391
            │ line 392
            │ line 393
            │ line 394
            │ line 395
            │ line 396
            │ line 397
            │ line 398
            │ line 399
            whole output in /state/logs/1

        ✗ \`check 1\`                  1.2s
            expected at least 4 passed, observed 2 passed
        ✗ \`check 2\`                  1.2s
            expected at least 4 passed, observed 2 passed
        ✗ \`check 3\`                  1.2s
            expected at least 4 passed, observed 2 passed
        ✗ \`check 4\`                  1.2s
            expected at least 4 passed, observed 2 passed
        ✗ \`check 5\`                  1.2s
            expected at least 4 passed, observed 2 passed
        ✗ and 24 more that fail

        Budget  3 of 50 iterations, 12m of 2h, 1 of 3 cycles without progress

        ✗ vendor/lib/0.js is outside the goal's scope.
        ✗ dist/1.js is outside the goal's scope.
        ✗ dist/2.js is outside the goal's scope.
        ✗ dist/3.js is outside the goal's scope.
        ✗ vendor/lib/4.js is outside the goal's scope.
          and 1,995 more: dist/ (1,497 files), vendor/lib/ (498 files)

      Not done  30 of 150 criteria fail.
      Next: Undo the change, or propose it with \`goalcheck amend\`.
      "
    `);
  });

  test("a gate with nothing to judge says one line", () => {
    const verdict = make.verdict({ verdict: null, summary: "Nothing to refuse." });
    expect(renderVerdict(verdict, noColour)).toBe("goalcheck: Nothing to refuse.\n");
  });

  test("a failing criterion comes before an amendment that waits", () => {
    const findings = [make.finding({ verdict: "needs-human", fix: "Run `goalcheck approve`." })];
    expect(renderVerdict(make.notDone({ findings }), noColour)).toContain("\nNext: Make `pytest -q` meet");
  });

  test("of many failures, a time-out is named before the counts that it spoiled", () => {
    const exit = { kind: "exit", expected: "exit 0", observed: "timed out after 5s", holds: false };
    const timedOut = make.failing({ exitCode: null, clauses: [...make.failing().clauses.slice(1), exit] });
    const criteria = [...make.times(5, () => make.failing()), timedOut];
    expect(renderVerdict(make.notDone({ criteria }), noColour)).toContain("expected exit 0, observed timed out");
  });

  test("columns line up in colour too", () => {
    const painted = renderVerdict(make.notDone(), make.colour);
    expect(painted).toContain("\x1b[36mpytest -q\x1b[39m");
    expect(stripVTControlCharacters(painted)).toContain(
      "  ✓ ruff check . → exit 0  84ms\n  ? The help reads well    manual",
    );
  });
});

describe("a freeze", () => {
  test("that holds", () => {
    expect(renderFreeze(make.freezeResult(), noColour)).toMatchInlineSnapshot(`
      "GOAL.md  as it was read, and as it stands before the work

        ✗ \`pytest -q\` → 4 passed   function, 1.2s
            needs exit 0             now exit 1
            needs at least 4 passed  now 2 passed
            not read, so left to the owner: and feels fast
            │ E   assert 1 == 0
            │ 1 failed, 2 passed in 0.02s

        ✓ \`ruff check .\` → exit 0  regression, 84ms
            needs exit 0  holds now
        ? The help reads well      manual

        Frozen        the criteria
                      check.sh
        Guarded       tests and settings, which may change but not to turn red into green:
                      tests/unit/ (40 files)
                      conftest.py
        Scripts       check.sh is taken for a check script, so it is frozen; if not, write \`Editable: check.sh\`
        Scope         only words.py, docs/
        Caps          2h in all, 20 iterations, 2 GiB of memory
        Not enforced  No new dependency.
        Digest        9f2c

      Frozen  3 criteria locked in GOAL.lock.json.
      Next: Commit the lock with the goal, then run \`goalcheck install\` to wire the hooks.
      "
    `);
  });

  test("that is refused", () => {
    const findings = [
      make.finding({ path: null, message: "Every criterion passes already.", fix: "Add one that fails." }),
    ];
    const result = make.freezeResult({ frozen: false, criteria: [make.criterion()], findings });
    expect(renderFreeze(result, noColour)).toMatchInlineSnapshot(`
      "GOAL.md  as it was read, and as it stands before the work

        ✓ \`ruff check .\` → exit 0  regression, 84ms
            needs exit 0  holds now

        ✗ Every criterion passes already.

      Not frozen  No lock was written.
      Next: Add one that fails.
      "
    `);
  });

  test("of 150 criteria is cut", () => {
    const text = renderFreeze(make.freezeResult({ criteria: make.huge().criteria }), noColour);
    expect(text).toContain("and 130 more (100 passing, 10 failing, 20 for the owner)");
  });
});

describe("the status", () => {
  test("of an open goal", () => {
    const hooks = [
      { target: "claude", file: ".claude/settings.json", problem: null },
      { target: "git", file: ".git/hooks/pre-commit", problem: "The file is not executable." },
    ];
    expect(renderStatus(make.status({}, hooks), noColour)).toMatchInlineSnapshot(`
      "count words  GOAL.md
        Verdict   Not done  1 of 3 criteria fails.
                  2026-03-01 22:12 UTC
        Budget    3 of 50 iterations, 12m of 2h, 1 of 3 cycles without progress
        Progress  ▁▃▃  criteria passing: 1 of 3
                  ▁▄█  tests passing: 2
        Frozen    2026-03-01 21:50 UTC

      Hooks
        ✓ claude  .claude/settings.json
        ✗ git     .git/hooks/pre-commit
            The file is not executable.

      Next: Make \`pytest -q\` meet its expectation, then run \`goalcheck verify\` again.
      "
    `);
  });

  test("never shows a stale done as done", () => {
    const last = { at: "2026-03-01T22:12:00Z", verdict: make.verdict(), isStale: true };
    expect(renderStatus(make.status({ last, cycles: [] }), noColour)).toMatchInlineSnapshot(`
      "count words  GOAL.md
        Verdict  Stale  The work or the lock has changed since the last check.
                 was done, 2026-03-01 22:12 UTC
        Frozen   2026-03-01 21:50 UTC

      Hooks
        none installed

      Next: Run \`goalcheck verify\` to judge the work as it stands.
      "
    `);
  });
});

describe("a proposal", () => {
  test("shows each change", () => {
    const text = renderProposal(
      {
        reasons: ["The test expects\nthe wrong count."],
        terms: [{ before: "`pytest -q` → 4 passed", after: "`pytest -q` → 3 passed" }],
        files: [
          { path: "test.py", change: "changed", diff: "@@ -1 +1 @@\n-\tassert n == 4  \n+\tassert n == 3\x1b[2K\r\n" },
          { path: "logo.png", change: "added", diff: null },
        ],
      },
      noColour,
    );
    expect(text).toMatchInlineSnapshot(`
      "The reason given
        │ The test expects
        │ the wrong count.

      The goal
        │ - \`pytest -q\` → 4 passed
        │ + \`pytest -q\` → 3 passed

      File changed: test.py
        │ @@ -1 +1 @@
        │ -⇥ assert n == 4··
        │ +⇥ assert n == 3\\x1b[2K\\r

      File added: logo.png
        The change cannot be shown: look at the file itself.

      In all: 1 change to the goal, 2 files.
      "
    `);
  });

  test("cuts nothing, and lets no line wrap out of its margin", () => {
    const diff = `+${"漢x".repeat(3000)}`;
    const lines = renderProposal({ reasons: [], terms: [], files: [{ path: "a", change: "added", diff }] }, noColour)
      .split("\n")
      .slice(1, -3);
    expect(lines.map((line) => line.slice(4)).join("")).toBe(diff);
    expect(lines.filter((line) => line.replaceAll("漢", "xx").length > 80)).toEqual([]);
  });
});

test("no text reaches a terminal as a control character, or a CI log as a command", () => {
  fc.assert(
    fc.property(make.awkwardText, (text) => {
      const verdict = make.verdictOf(text);
      const { criteria, findings } = verdict;
      const files = { goal: text, lock: text, frozenFiles: [text], scripts: [{ path: text, role: "judge" as const }] };
      const terms = [{ before: text, after: text }];
      const lines = [
        renderVerdict(verdict, noColour),
        renderVerdict({ ...verdict, verdict: null }, noColour),
        renderFreeze(make.freezeResult({ ...files, criteria, findings }), noColour),
        renderStatus(make.statusOf(text), noColour),
        renderProposal({ reasons: [text], terms, files: [{ path: text, change: "added", diff: text }] }, noColour),
      ].flatMap((output) => output.split("\n"));
      expect(lines.filter((line) => /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}]|^\s*::|##\[/u.test(line))).toEqual([]);
    }),
    make.seeded,
  );
});
