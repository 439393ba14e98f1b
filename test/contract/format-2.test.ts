import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.ts";

// A repository with a lock of format 2 and an approved amendment. Every later release has to open it, so never edit it.
const HISTORY = join(ROOT, "test/fixtures/format-2/history.fast-export");
const DIGEST = "8f76b026d96ee0984ad48cc5903b73126a1286659a353b0c39f1930d241fdc76";

test("the work is judged by the amended terms, under the same digest", () => {
  const repo = project({}, { commit: false });
  repo.sh(`git fast-import --quiet < '${HISTORY}'; git reset -q --hard`);
  expect(repo.verify("--pin", DIGEST)).toMatchObject({
    verdict: "done",
    criteria: [{ tests: { fixed: ["test/sum.test.js > adds"] } }, { output: expect.stringContaining("3") }],
  });
  repo.sh("echo 'echo 3' > check.sh");
  expect(repo.verify().verdict).toBe("tampered");
});
