import { expect, test } from "vitest";
import { baseline } from "../../src/expect/kinds/baseline.ts";
import { describeClause, parseExpectation } from "../../src/expect/parse.ts";
import type { Observation } from "../../src/expect/types.ts";

const WORDINGS = {
  failures: [
    "no new failures",
    "`no new failures`",
    "0 new failures",
    "no new test failures",
    "no new failing tests",
    "no newly failing tests",
    "introduces no new failures",
    "no new failures compared to the baseline",
    "sem novas falhas",
    "nenhuma falha nova",
    "没有新的失败",
    "无新增失败测试",
  ],
  errors: [
    "no new errors",
    "no new warnings",
    "no new lint errors",
    "no new type errors",
    "no new errors or warnings",
    "does not introduce new errors",
    "sem novos erros",
    "nenhum erro novo",
    "无新增错误",
    "不引入新的警告",
  ],
  regressions: ["no regressions", "zero regressions", "no test regressions", "sem regressões", "无回归"],
};

test.each(Object.entries(WORDINGS).flatMap(([of, texts]) => texts.map((text) => [text, of])))(
  "%s compares the %s with the baseline, whatever the exit code",
  (text, of) => {
    expect(parseExpectation(text, "npm test")).toMatchObject({
      clauses: [
        { kind: "exit", codes: "any" },
        { kind: "baseline", of },
      ],
      unread: [],
    });
  },
);

test.each(["no failures", "2 new failures", "no new tests", "no new dependencies", "at least 0 new errors"])(
  "%s does not",
  (text) => expect(parseExpectation(text, "npm test").clauses.map(({ kind }) => kind)).not.toContain("baseline"),
);

test.each([
  ["exit 0, no regressions", "exit 0"],
  ["passes with no regressions", "exit 0"],
])("%s keeps its exit code", (text, exit) => {
  expect(parseExpectation(text, "npm test").clauses.map(describeClause)).toEqual([exit, "no regressions"]);
});

test.each([
  [[], { holds: true, observed: "none" }],
  [["adds"], { holds: false, observed: "1 new: adds", distance: 1 }],
  [null, { holds: false }],
])("the regressions %j", (regressions, outcome) => {
  expect(baseline.judge({ kind: "baseline", of: "failures" }, { regressions } as Observation)).toMatchObject(outcome);
});
