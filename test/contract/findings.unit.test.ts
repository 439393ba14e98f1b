import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EFFECTS } from "../../src/policy/findings.ts";
import { ROOT } from "../support/project.ts";

test("the manual lists every kind of finding, and no other", () => {
  const page = readFileSync(join(ROOT, "docs/findings.md"), "utf8");
  const firstCells = [...page.matchAll(/^\| (`[^|]+)\|/gm)].map(([, cell]) => cell);
  const listed = firstCells.flatMap((cell) => [...cell.matchAll(/`([\w-]+)`/g)].map(([, kind]) => kind));
  expect(listed.sort()).toEqual(Object.keys(EFFECTS).sort());
});
