import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { renderPage } from "../../src/report/page.ts";
import { code, prose, table } from "../../src/report/parts/markdown-text.ts";
import { plain } from "../../src/text.ts";
import * as make from "./factory.ts";

const parser = new MarkdownIt({ html: true, linkify: true });

function tokensOf(markdown: string) {
  return parser.parse(markdown, {}).flatMap((token) => token.children ?? [token]);
}

function structureOf(markdown: string) {
  return tokensOf(markdown)
    .map(({ type }) => type)
    .filter((type) => type !== "text" && type !== "code_inline");
}

test("the summary of a job", () => {
  expect(renderMarkdown(make.notDone({ findings: [make.finding()], steps: make.steps }))).toMatchInlineSnapshot(`
    "## ❌ goalcheck: not done

    1 of 3 criteria fails.

    **Next:** Undo the change, or propose it with \`goalcheck amend\`.

    ### For the reviewer to decide

    - Check by hand: The help reads well

    ### Findings

    - ❌ setup.py is outside the goal's scope.

    ### count words

    \`GOAL.md\` · not done · trust: local · lock \`9f2c\` · 3 of 50 iterations, 12m of 2h, 1 of 3 cycles without progress

    | Result | Criterion | Evidence | Time |
    | --- | --- | --- | --- |
    | ❌ fail | \`pytest -q\` → 4 passed | expected exit 0, observed exit 1; expected at least 4 passed, observed 2 passed; 1 test went from red to green | 1.2s |
    | ✅ pass | \`ruff check .\` → exit 0 | exit 0 | 84ms |
    | ✋ manual | The help reads well |  |  |

    ❌ \`pytest -q\` → 4 passed

    \`\`\`text
    expected exit 0, observed exit 1
    expected at least 4 passed, observed 2 passed
    1 failing test:
      test_words.py::test_empty
    1 test ran earlier but not now:
      test_words.py::test_tabs

    E   assert 1 == 0
    1 failed, 2 passed in 0.02s
    \`\`\`

    ### Audit

    | Outcome | Step | Tried | What happened |
    | --- | --- | --- | --- |
    | ✅ held | revert | Undid the work. | The tests went red. |
    | ⚪ not run | holdout | Looked for unseen tests. | None were given. |
    "
  `);
});

test("the summary of an error", () => {
  expect(renderMarkdown(make.cannotJudge)).toMatchInlineSnapshot(`
    "## ⚠️ goalcheck: cannot judge

    GOAL.md is not frozen.

    **Next:** Run \`goalcheck freeze\`.
    "
  `);
});

test("the page for the morning after", () => {
  const edit = make.finding({ kind: "guarded-changed", severity: "info", message: "A test was edited.", fix: null });
  const verdict = make.verdict({
    verdict: "needs-human",
    summary: "An amendment waits for the owner.",
    criteria: [make.criterion(), make.manual()],
    findings: [edit],
  });
  const status = make.status({
    last: { at: "2026-03-01T22:12:00Z", verdict, isStale: false },
    blocked: { at: "2026-03-01T22:13:00Z", reason: "Ask @sam about #12" },
    amendments: [{ at: "2026-03-01T22:10:00Z", reason: "A wrong count.", paths: ["test.py"], isApproved: false }],
    approvals: [{ at: "2026-03-01T22:00:00Z", by: "owner", subject: "a new budget" }],
  });
  expect(renderPage(status)).toMatchInlineSnapshot(`
    "## ✋ Needs the owner: count words

    An amendment waits for the owner. Checked 2026-03-01 22:12 UTC.

    \`GOAL.md\` · frozen 2026-03-01 21:50 UTC · used 3 of 50 iterations, 12m of 2h, 1 of 3 cycles without progress

    ### Needed from you

    - Unblock the worker, who says: Ask \`@sam\` about \`#12\`
    - Decide on the amendment: A wrong count.
    - Sign off: The help reads well
    - **Next:** The owner runs \`goalcheck approve\` to review what is left.

    ### Evidence

    | Result | Criterion | Evidence | Time |
    | --- | --- | --- | --- |
    | ✅ pass | \`ruff check .\` → exit 0 | exit 0 | 84ms |
    | ✋ manual | The help reads well |  |  |

    ### Edited tests

    - ℹ️ A test was edited. (\`setup.py\`)

    ### Amendments and approvals

    - 2026-03-01 22:10 UTC: amendment, **not approved**: A wrong count. (\`test.py\`)
    - 2026-03-01 22:00 UTC: owner approved a new budget

    ### Cycles

    | Cycle | Ended | Took | Check | Verdict | Criteria | Tests passed | Changed |
    | --- | --- | --- | --- | --- | --- | --- | --- |
    | 1 | 2026-03-01 22:00 UTC |  | 1.3s | not done | 0 of 3 | 0 | \`words.py\` |
    | 2 | 2026-03-01 22:06 UTC | 6m | 1.3s | not done | 1 of 3 | 1 | \`words.py\` |
    | 3 | 2026-03-01 22:12 UTC | 6m | 1.3s | not done | 1 of 3 | 2 | \`words.py\` |
    "
  `);
});

test("a stale done is not headed as done", () => {
  const page = renderPage(
    make.status({ last: { at: "2026-03-01T22:12:00Z", verdict: make.verdict(), isStale: true } }),
  );
  expect(page).toMatch(/^## ⚪ Stale \(was done\): count words\n/);
  expect(page).toContain("Run `goalcheck verify`");
});

test("both stay within GitHub's limits", () => {
  const verdict = make.huge();
  const goals = make.times(100, (index) => make.goal({ path: `goals/${index}/GOAL.md` }));
  const criteria = goals.flatMap(({ path }) => verdict.criteria.map((criterion) => ({ ...criterion, goal: path })));
  const summary = renderMarkdown({ ...verdict, goals, criteria });
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect(summary).toContain("The rest is left out for its length");

  const status = make.status({ last: { at: "", verdict, isStale: false }, cycles: make.times(500, make.cycle) });
  expect(renderPage(status)).toContain("| 500 |");
  expect(renderPage({ ...status, goals: make.times(9, () => status.goals).flat() }).length).toBeLessThan(65_536);
});

test("text in a cell is read back as it was written", () => {
  fc.assert(
    fc.property(make.awkwardText, (middle) => {
      const text = `a${middle}z`;
      const sentence = text.replaceAll("`", "");
      const cells = parser
        .parse(table(["a", "b"], [[prose(sentence), code(text)]]), {})
        .flatMap(({ children }) => (children ? [children.map(({ content }) => content).join("")] : []));
      expect(cells).toEqual(["a", "b", plain(sentence), plain(text)]);
    }),
    make.seeded,
  );
});

test("no text adds markup, a cell or a mention", () => {
  const render = (text: string) => `${renderMarkdown(make.verdictOf(text))}\n${renderPage(make.statusOf(text))}`;
  const harmless = structureOf(render("word"));
  fc.assert(
    fc.property(make.awkwardText, (text) => {
      const markdown = render(`${text}word`);
      expect(structureOf(markdown)).toEqual(harmless);
      expect(tokensOf(markdown).filter(({ type, content }) => type === "text" && /@|#\d/.test(content))).toEqual([]);
    }),
    make.seeded,
  );
});
