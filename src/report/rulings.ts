import { nameOf, type Reason } from "../policy/rulings/ruling.ts";
import type { SettledRuling } from "../policy/rulings/settle.ts";
import type { VerdictRuling } from "../policy/schema.ts";
import { cutList, shorten } from "../text.ts";

const MOST_EXPECTATIONS = 8;

/** Each follows the name of a test or a file. */
export const WHY: Record<Reason, string> = {
  "new-test": "is new",
  "new-file": "is new",
  "assertions-kept": "was moved or rewritten, and each of its assertions is still made",
  "as-strict": "passes as frozen, and its new assertions are as strict as the old",
  "passes-as-frozen": "is not what makes the check pass",
  "not-parsed": "is not what makes the check pass; goalcheck cannot parse it, so it is ruled on as a file",
  "follows-product": "passes as frozen, once the product's renames and new declarations are applied",
  "enabling-setting": "only lets new code load",
  "new-expectation": "expects other behaviour: the frozen version fails on the new code, and this one on the old",
  "new-interface": "fails as frozen, and its new version needs the new code to run at all",
  "new-set-up": "fails as frozen, and differs in its set-up",
  "other-input": "fails as frozen, and now tries another input",
  "less-strict": "asserts less than it did",
  "gone-with-its-code": "is gone, along with code that it tested",
  gone: "is gone, while the code that it tested stays",
  "old-failure": "was edited where the base was already failing, and the edit is what ends that failure",
  "red-fails-as-frozen": "was red at the freeze, and still fails as it was written then",
  "passes-without-the-work": "was red at the freeze, and now passes without the work",
  loosened: "was broken by the work, and loosened to pass on both the old and the new code",
  rigged: "was broken by the work, and passes only beside the tests that were added",
  skipped: "ran at the freeze, and no longer does",
  "cannot-fail": "is left with nothing that a wrong result would fail",
  "setting-turned-it": "holds a setting that is what turned red to green",
  "no-experiment": "could not be tried as it was frozen",
};

export function describeRuling(ruling: SettledRuling, goal: string): VerdictRuling {
  const { id, path, line, test, reason, settled, before, after } = ruling;
  const why = `${test === null ? "The file" : "The test"} ${WHY[reason]}.`;
  return {
    id,
    goal,
    path,
    line,
    test,
    ruling: nameOf(ruling),
    why,
    before: listed(before),
    after: listed(after),
    settled,
  };
}

function listed(expectations: string[]): string | null {
  const lines = cutList(
    expectations.map((text) => shorten(text, 300)),
    MOST_EXPECTATIONS,
  );
  return lines.length > 0 ? lines.join("\n") : null;
}
