import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UserError } from "../../src/errors.ts";
import { compareTerms } from "../../src/goal/compare.ts";
import { parseGoal } from "../../src/goal/parse.ts";
import { fenced, SAMPLE, underHeading } from "./support.ts";

const changesTo = (source: string | Uint8Array, clean = SAMPLE) =>
  compareTerms(parseGoal(clean).terms, parseGoal(source).terms);
const outsideCode = (text: string, change: (prose: string) => string) =>
  text.replace(/`[^`]*`|[^`]+/g, (part) => (part.startsWith("`") ? part : change(part)));

describe("files as people save them", () => {
  test.each<[string, string | Uint8Array]>([
    ["a BOM and CRLF", Buffer.from(`\uFEFF${SAMPLE.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\uFEFF${SAMPLE}`, "utf16le")],
    ["big-endian UTF-16 with no mark", Buffer.from(SAMPLE, "utf16le").swap16()],
    ["Windows-1252", Buffer.from(SAMPLE.replaceAll("→", "->").replace('"not slow"', "\x93not slow\x94"), "latin1")],
    ["no-break spaces", SAMPLE.replaceAll(" ", "\u00A0").replace("not\u00A0slow", "not slow")],
    ["full-width punctuation", outsideCode(SAMPLE, (prose) => prose.replaceAll(": ", "：").replaceAll(", ", "，"))],
    ["other bullets", SAMPLE.replace(/^- /gm, "• ")],
    ["numbers", SAMPLE.replace(/^- /gm, "1. ")],
    ["capital labels", SAMPLE.replace(/Acceptance criteria|Function|Frozen|Caps/g, (word) => word.toUpperCase())],
    ["layers as headings", SAMPLE.replace(/\*\*(\w+)\*\*/g, "### $1")],
    ["a formatter's indented labels", SAMPLE.replace(/^\*\*[RL]/gm, "      $&")],
    ["a decimal comma", SAMPLE.replace("1.5", "1,5")],
    ["a title above frontmatter", SAMPLE.replace("\n", "\n---\nstatus: active\n---\n")],
    ["a rule under the last line", `${SAMPLE}---\n`],
  ])("%s", (_, source) => expect(changesTo(source)).toEqual([]));

  test("decomposed accents", () => {
    const goal = "## Critérios\n**Função**\n- `make a` → código 0\n\n## Restrições\n- não mexer em: `t/`\n";
    expect(changesTo(goal.normalize("NFD"), goal)).toEqual([]);
  });
});

test.each([
  [
    "4 passed",
    "1 passed",
    {
      before: '`python3 -m pytest -q -k "not slow"` → 4 passed, 0 failed (function)',
      after: '`python3 -m pytest -q -k "not slow"` → 1 passed, 0 failed (function)',
    },
  ],
  [/.*narrow.*\n/, "", { before: "The help text reads well in a narrow terminal (function)", after: null }],
  [
    "**Regression**\n",
    "",
    { before: "`ruff check .` → exit 0 (regression)", after: "`ruff check .` → exit 0 (function)" },
  ],
  [", `pytest.ini`", "", { before: "Frozen: `pytest.ini`", after: null }],
  ["Quick:", "Allow: snapshots\nQuick:", { before: null, after: "Allow: `snapshots`" }],
  ["1.5 h", "9 h", { before: "Caps: time 90 min", after: "Caps: time 9 h" }],
])("changing %s to %j changes the terms", (from, to, change) => {
  expect(changesTo(SAMPLE.replace(from, to))).toEqual([change]);
});

describe("limits", () => {
  const aliases = [...Array(9).keys()].map((n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  test.each<[string, string | Uint8Array]>([
    ["larger than 1 MB", "a".repeat(2 ** 20 + 1)],
    ["more than 1,000 criteria", underHeading([...Array(1001).keys()].map((n) => `- \`cat ${n}\``).join("\n"))],
    ["nested too deeply", `${"> ".repeat(5000)}a`],
    ["nested too deeply", `${"- ".repeat(5000)}a`],
    ["alias", `---\na0: &a0 x\n${aliases.join("\n")}\n---\n`],
    ["The YAML cannot be read", "---\na: [1\n---\n"],
    ["binary", Uint8Array.of(0x89, 0x50, 0, 0, 1)],
  ])("%s", (message, source) => {
    expect(() => parseGoal(source)).toThrow(
      expect.objectContaining({ name: "UserError", message: expect.stringContaining(message) }),
    );
  });
});

describe("properties", () => {
  const settings = { seed: 1, numRuns: 200 };

  test("any text is read or refused with a UserError", () => {
    const pieces = [
      ...SAMPLE.split(/(?<=\s)/),
      ..."`|*_<>[](){}\"'\\#→\n\t".split(""),
      "```sh\n",
      "---\n",
      "|-|\n",
      "<!--",
      "Setup:",
      "/goal ",
    ];
    const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "grapheme", maxLength: 3 })), {
      size: "large",
    });
    const read = (parts: string[]) => {
      try {
        return parseGoal(underHeading(parts.join(""))).terms.criteria.every(({ id }) => id.length === 10);
      } catch (error) {
        return error instanceof UserError;
      }
    };
    fc.assert(fc.property(text, read), settings);
  });

  const marks = [
    "",
    " ✅",
    " ✅ 4 passed",
    " — done",
    " (done: see the log)",
    "\n  - done: 4 passed",
    "\n  Evidence: `make x` → ok",
    "\n  - Ran `make x` → ok",
    "\n  - fixed in a1b2c3d",
  ];
  const logs = [
    "",
    "\n## Progress log\n- [x] `make x` → 4 passed\n\n### Verification\n- `make y`\n\nFrozen: `z/`\n",
    "\nI ran `make x` and it passes now.\n",
    "\nEverything works, and `make x` passes.\n",
    "Cycle 2: `make x` → 4 passed\n",
    "\n- 2026-10-01: `make x` → 4 passed\n",
    `\nProgress:\n- \`make x\` → ok\n\n${fenced("sh", "make y")}\n`,
    `\nHere is the last run:\n\n${fenced("console", "$ make y", "ok")}\n`,
    "\n**Summary:** `make x` passes\n",
    "\n## Summary\n- [x] wrote `count`\n- `make x` → ok\n",
  ];

  test.each([
    ["with a heading", SAMPLE],
    ["that ends in its criteria", underHeading("- [ ] `make a` → exit 0\n- [ ] It reads well")],
    ["that ends in its constraints", `${SAMPLE}\n## Constraints\n- no new dependency\n`],
  ])("ticks, notes and logs never change a goal %s", (_, goal) => {
    const unchanged = (mark: string, log: string) => {
      const worked = goal.replace(/^- \[ \] (.*)/gm, (_, text) => `- [x] ${text}${mark}`) + log;
      expect(changesTo(worked, goal)).toEqual([]);
    };
    fc.assert(fc.property(fc.constantFrom(...marks), fc.constantFrom(...logs), unchanged), settings);
  });

  test("rewrapping never changes the terms", () => {
    const unchanged = (breaks: Iterable<boolean>) => {
      const choices = breaks[Symbol.iterator]();
      const wrap = (text: string) => text.replace(/ (?![-*+#>]|\d+[.)])/g, () => (choices.next().value ? "\n  " : " "));
      expect(changesTo(SAMPLE.replace(/(?<=^- (?:\[ \] |\w)).*|(?<=^Quick:|^Caps:).*/gm, wrap))).toEqual([]);
    };
    fc.assert(fc.property(fc.infiniteStream(fc.boolean()), unchanged), settings);
  });
});
