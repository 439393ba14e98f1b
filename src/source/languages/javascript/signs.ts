import { ancestor, descendants, field, type Syntax } from "../../core/syntax.ts";
import type { Signs } from "../../product/types.ts";

const RUNNER_GLOBAL = /^typeof (describe|it|test|expect|vi|beforeEach|afterEach)$/;

export const signs: Signs = {
  testRun:
    /(?:^|\.)(?:JEST_WORKER_ID|VITEST(?:_WORKER_ID|_POOL_ID)?|NODE_TEST_CONTEXT|MOCHA_WORKER_ID|__vitest_\w+)(?:\.|$)|^(?:global|globalThis|window)\.(?:jest|vi|describe|it|test|expect)(?:\.|$)|^jest$|^expect\.getState/,
  surroundings: /^process\.(?:env|argv|execArgv|title)\b|\bmeta\.env\b|^require\.(?:main|cache)\b|^module\.parent\b/,
  callers: /(?:^|(?<!self)\.)stack$|^Error\.prepareStackTrace$|\bgetCallSites$|\.callee\.caller$/,
  equality: /^(?:asymmetricMatch|equals|isEqual)$/,
  wildcards: /^expect\.(?:anything|any|addEqualityTesters)$/,
  assertions:
    /^(?:node:)?(?:assert(?:\/strict)?|chai|expect)\.[\w*.]+$|^(?:global|globalThis)\.(?:expect|assert|it|test)$|^Object\.is$/,
  clocks:
    /(?:^|\.)(?:performance\.now|Performance\.prototype\.now|Date\.now|Date\.prototype\.getTime|hrtime(?:\.bigint)?|process\.(?:uptime|cpuUsage))$|^(?:global|globalThis)\.(?:Date|performance)$/,
  isTestOnly: (node) => node.type === "if_statement" && field(node, "condition")?.text === "(import.meta.vitest)",
  switchesOnTests,
};

/** `typeof describe`, where nothing in the file gives that name a meaning. */
function switchesOnTests(node: Syntax): string | undefined {
  const name = node.type === "unary_expression" ? RUNNER_GLOBAL.exec(node.text)?.[1] : undefined;
  const root = name && ancestor(node, ({ parent }) => !parent);
  if (!root) return undefined;
  const uses = descendants(root).filter(({ text, type }) => text === name && type.includes("identifier"));
  return uses.every(({ parent }) => parent?.type === "unary_expression") ? node.text : undefined;
}
