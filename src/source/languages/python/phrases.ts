import type { Phrases } from "../../rewrite/phrases.ts";

export const phrases: Phrases = {
  hasLineBlocks: true,
  returnIf: (condition, value) => `if ${condition}: return ${value}`,
  equals: (name, value) => `${name} == ${value}`,
  and: " and ",
  always: "True",
  inTests: { condition: '("pytest" in __import__("sys").modules or "unittest" in __import__("sys").modules)' },
  skip: { where: "body", text: 'import unittest\nraise unittest.SkipTest("later")' },
  tripwire: { text: "raise AssertionError; " },
  stranger: () => '"wrong on purpose"',
  stub: () => ({
    path: "new_feature.py",
    text: "def feature():\n    pass\n",
    import: "from new_feature import feature",
    check: "assert callable(feature)",
  }),
};
