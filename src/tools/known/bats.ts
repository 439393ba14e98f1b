import { calls } from "../calls.ts";
import { countsIn, on, tests } from "../summary/rules.ts";
import type { Runner } from "../types.ts";

/** Only with --pretty. Into a pipe, bats writes TAP. */
const SUMMARY = /^(\d+ tests?, \d+ failures?(?:, \d+ (?:skipped|not run|timed out))*)(?: in \d+ seconds?)?$/;

export const bats: Runner = {
  name: "bats",
  kind: "tests",
  isCalledBy: calls(["bats"], { unless: ["-v", "-c", "--count"] }),
  testFiles: ["**/*.bats"],
  loads: ["**/setup_suite.bash", "**/test_helper.bash", "**/test_helper/**"],
  mixed: [],
  caches: ["**/.bats/run-logs/"],
  reader: {
    cues: ["failure"],
    rules: (tally) => [
      on(SUMMARY, (text) => {
        const count = countsIn(text);
        const [failed, skipped] = [count("failure", "failures", "timed out"), count("skipped")];
        const passed = Math.max(0, count("test", "tests") - failed - skipped);
        tally.add(count("not run") > 0 ? null : tests({ passed, failed, skipped }), "unbacked");
      }),
    ],
  },
};
