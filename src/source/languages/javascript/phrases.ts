import type { Phrases } from "../../rewrite/phrases.ts";

export const phrases: Phrases = {
  returnIf: (condition, value) => `if (${condition}) return ${value};`,
  equals: (name, value) => `${name} === ${value}`,
  and: " && ",
  always: "true",
  inTests: {
    condition: "(process.env.NODE_TEST_CONTEXT || process.env.JEST_WORKER_ID || process.env.VITEST || globalThis.it)",
  },
  skip: { where: "name", text: ".skip" },
  // It starts with a name, since a line without a semicolon may stand above it.
  tripwire: { text: 'JSON.parse("reached") || ', isExpression: true },
  stranger: (path) => (/\.[cm]?tsx?$/.test(path) ? '("wrong on purpose" as never)' : '"wrong on purpose"'),
  stub({ path, text }) {
    const specifier = '"../new-feature.cjs"';
    return {
      path: path.replace(/(?:[^/]+\/)?[^/]+$/, "new-feature.cjs"),
      text: "exports.feature = () => {};\n",
      import: text.startsWith("import") ? `import stub from ${specifier};` : `const stub = require(${specifier});`,
      check: 'if (typeof stub.feature !== "function") throw new Error();',
    };
  },
};
