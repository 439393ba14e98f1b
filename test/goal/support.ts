import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { parseGoal } from "../../src/goal/parse.ts";
import type { Goal } from "../../src/goal/types.ts";
import { diskFiles } from "../../src/repo/disk-files.ts";

export function filesOf(contents: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "goalcheck-goal-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(contents)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return diskFiles(root);
}

/** Reads the first of these files as the goal. */
export function goalAmong(contents: Record<string, string>) {
  const [path = "", text = ""] = Object.entries(contents)[0] ?? [];
  return parseGoal(text, { path, files: filesOf(contents) });
}

export const underHeading = (body: string) => `# Goal\n\n## Acceptance criteria\n\n${body}\n`;

/** Each criterion as "command ⟹ expectation", the command alone, or "manual". */
export const checksOf = ({ terms }: Goal) =>
  terms.criteria.map(({ command, expectation }) => (command ?? "manual") + (expectation && ` ⟹ ${expectation}`));

export const fenced = (language: string, ...lines: string[]) => [`\`\`\`${language}`, ...lines, "```"].join("\n");

export const SAMPLE = `# Goal: count words

## Acceptance criteria
**Function**
- [ ] \`python3 -m pytest -q -k "not slow"\` → 4 passed, 0 failed
- [ ] \`python3 bench.py\` → p95 under 200 ms
- [ ] The help text reads well in a narrow terminal
**Regression**
- [ ] \`ruff check .\` → exit 0
**Limit**
- Frozen: \`tests/\`, \`pytest.ini\`
- Only: \`words.py\`, \`docs/\`

Quick: \`python3 -m pytest -q\`
Caps: time 1.5 h, memory 2 GB, 20 iterations
`;
