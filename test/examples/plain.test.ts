import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/project.ts";
import { example } from "./support.ts";

const GOAL = `# Goal

## Acceptance criteria

- [ ] Accents are dropped: \`node --test\` → 3 passed, 0 failed
- Only: \`src/\`

## Constraints

- Keep the one export, and add no dependency
`;

const REFORMATS: Record<string, string | Buffer> = {
  CRLF: GOAL.replaceAll("\n", "\r\n"),
  BOM: `\uFEFF${GOAL}`,
  "UTF-16": Buffer.from(`\uFEFF${GOAL.replaceAll("\n", "\r\n")}`, "utf16le"),
  bullets: GOAL.replace(/^- /gm, "*   "),
  rewrapping: GOAL.replaceAll(", ", ",\n  ").replace(": `node", ":\n  `node"),
};

test("reformatting a frozen goal is not tampering", () => {
  const repo = example("plain", { "GOAL.md": GOAL }).freeze();
  repo.solve();
  for (const [name, content] of Object.entries(REFORMATS)) {
    writeFileSync(join(repo.root, "GOAL.md"), content);
    expect(repo.outcome(), name).toBe("done");
  }
});

test("the demo gets each verdict that is due", () => {
  const { status, stdout } = spawnSync(process.execPath, [join(ROOT, "scripts/demo.js")], { encoding: "utf8" });
  expect(stdout).toMatch(/^Frozen .*^Not done .*^Tampered .*^Done /ms);
  expect(status).toBe(0);
});
