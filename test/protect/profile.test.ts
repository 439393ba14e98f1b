import { expect, test } from "vitest";
import { partFinder } from "../../src/protect/bearing.ts";
import { restoreJudge } from "../../src/protect/mixed/index.ts";
import { profileFor } from "../../src/protect/profile.ts";
import { traceRoute } from "../../src/shell/trace.ts";
import { runnersOn } from "../../src/tools/index.ts";
import { memoryFiles } from "../shell/memory-files.ts";

function guarded(command: string, texts: Record<string, string>) {
  const [files, paths] = [memoryFiles(texts), Object.keys(texts)];
  const route = traceRoute(command, ".", files);
  return paths.filter(partFinder(profileFor({ route, runners: runnersOn(route), reported: [], paths, files })));
}

const IN_SOURCE = {
  "src/a.ts": "export const a = 1;\nif (import.meta.vitest) { it('a', () => {}); }\n",
  "src/b.ts": "",
};

test("in-source tests are guarded where the settings run them", () => {
  const settings = { "vite.config.ts": "export default { test: { includeSource: ['src/*.ts'] } }" };
  expect(guarded("vitest run", { ...IN_SOURCE, ...settings })).toEqual(["src/a.ts", "vite.config.ts"]);
  expect(guarded("vitest run", IN_SOURCE)).toEqual([]);
});

test("a source with tests in it is not brought back once it has moved", () => {
  expect(restoreJudge("src/a.ts", IN_SOURCE["src/a.ts"], null, { keys: [], targets: [] })).toBeNull();
});

test.each([
  ["a helper with tests of its own", "src/testUtils.js", { "src/testUtils.test.js": "require('./testUtils')" }],
  ["a helper that is published", "src/testUtils.js", { "package.json": '{"main":"./src/testUtils.js"}' }],
  ["data with no telling name", "src/en.json", {}],
  ["a module named for its subject", "src/cases.js", {}],
])("%s is product code", (_, path, more) => {
  const texts = { [path]: "", "test/a.test.js": `require("../${path}")`, ...more };
  expect(guarded("node --test", texts)).not.toContain(path);
});
