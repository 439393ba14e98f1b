import { calls } from "../calls.ts";
import type { Rule } from "../summary/rules.ts";
import { countsIn, on, problems } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Reader, Runner } from "../types.ts";

/** A linter that is called by its name. Without a reader, a quiet exit 0 is no errors. */
export function linter(name: string, known: Partial<Runner>): Runner {
  return { name, kind: "lint", isCalledBy: calls([name]), testFiles: [], loads: [], mixed: [], caches: [], ...known };
}

/** Reads a last line such as "2 errors, 1 warning", which the pattern captures. */
export function countedBy(cue: string, summary: RegExp): Reader {
  const rules = (tally: Tally): Rule[] => [
    on(summary, (text) => {
      const count = countsIn(text.replace(" and ", ", "));
      tally.add(problems(count("error", "errors"), count("warning", "warnings")));
    }),
  ];
  return { cues: [cue], rules };
}
