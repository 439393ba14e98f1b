import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readEvents } from "../../../src/tools/names/events.ts";
import { toReport } from "../../../src/tools/names/report.ts";
import { scratchFolder } from "../../support/project.ts";

const event = (title, status, more = {}) => ({ event: "test", file: "a.js", titles: [title], status, ...more });
const END = { event: "end" };

function reportOf(...logs) {
  const folder = scratchFolder();
  const lineOf = (line) => (typeof line === "string" ? line : JSON.stringify(line));
  for (const [index, log] of logs.entries()) writeFileSync(join(folder, String(index)), log.map(lineOf).join("\n"));
  const { tests, isComplete } = toReport(readEvents(folder), folder);
  return [isComplete, ...tests.map(({ file, name, status }) => `${file} ${name} ${status}`)];
}

test.each([
  [
    "sorts by file and name",
    [[event("é", "passed"), event("z", "passed", { file: "a" }), event("b", "skipped"), END]],
    [true, "a z passed", "a.js b skipped", "a.js é passed"],
  ],
  [
    "numbers equal names",
    [[event("a", "passed"), event("a", "failed"), END]],
    [true, "a.js a passed", "a.js a #2 failed"],
  ],
  [
    "takes the last result of an id",
    [[event("a", "failed", { id: "1" }), event("a", "passed", { id: "1" }), END]],
    [true, "a.js a passed"],
  ],
  [
    "lets a failure in any run stand",
    [
      [event("a", "passed"), END],
      [event("a", "failed"), END],
      [event("a", "skipped"), END],
    ],
    [true, "a.js a failed"],
  ],
  [
    "joins the scopes of one file",
    [[event("a", "skipped", { scope: 0 }), event("a", "passed", { scope: 1 }), END]],
    [true, "a.js a passed"],
  ],
  ["passes over what is no event", [["null", "7", "", event("a", "odd"), event(1, "passed"), '{"event":"en']], [false]],
])("the log of a runner: %s", (_, logs, expected) => {
  expect(reportOf(...logs)).toEqual(expected);
});
