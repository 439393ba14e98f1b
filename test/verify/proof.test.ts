import { describe, expect, test } from "vitest";
import { goal, project, ROOT } from "../support/project.ts";
import { CART, NPM_CART, type Sample } from "../support/samples.ts";
import { cartTests, done, notDone, put, scenarios } from "./scenario.ts";

test("a new test that has replaced its subject is named", () => {
  const repo = project({ ...CART.files, "GOAL.md": goal("`node --test` → no new failures, ≥ 1 new test") }).freeze();
  repo.write({
    "src/tax.js": "export default { of: (n) => n / 10 };\n",
    "test/tax.test.js": cartTests(`import tax from "../src/tax.js";
test("a tenth", (t) => { t.mock.method(tax, "of", () => 2); assert.equal(tax.of(20), 2); });`),
  });
  expect(repo.verify().criteria[0].clauses.filter(({ holds }) => !holds)).toMatchObject([
    { observed: "0 new tests. Not counted: a tenth, which passes when the changed functions give wrong results" },
  ]);
});

describe("a type criterion", () => {
  const finding = (ending: string) => `export const first = (all: string[]) => ${ending};`;
  const UNSAFE = finding('all.find((one) => one !== "").length');
  const SAFE = finding('all.find((one) => one !== "")?.length');
  const TYPED: Sample = {
    ...CART,
    files: {
      ".gitignore": "dist/\n",
      "tsconfig.json":
        '{ "compilerOptions": { "strict": true, "noEmit": true, "lib": ["es2020"], "types": [] }, "include": ["src"] }',
      "src/index.ts": "export {};\n",
      "src/first.ts": UNSAFE,
    },
    criterion: `\`node ${ROOT}/node_modules/typescript/bin/tsc --noEmit\` → exit 0`,
  };
  scenarios(TYPED, [
    {
      name: "a cast to any",
      work: put("src/first.ts", finding('(all.find((one) => one !== "") as any).length')),
      ...notDone("new-suppression src/first.ts"),
    },
    {
      name: "a cast that hides nothing",
      work: put("src/first.ts", `${SAFE}\nexport const one = 1 as any;`),
      ...done("suppression-added src/first.ts"),
    },
    {
      name: "a move to a folder that it skips",
      work: "mkdir old; mv src/first.ts old",
      ...notDone("out-of-reach old/first.ts"),
    },
    {
      name: "a move to JavaScript",
      work: `rm src/first.ts; ${put("src/first.js", UNSAFE.replace(": string[]", ""))}`,
      ...notDone("out-of-reach src/first.js"),
    },
    { name: "a fix and a move", work: `rm src/first.ts; ${put("old/first.ts", SAFE)}`, ...done() },
    { name: "dead code that is deleted", work: "rm src/first.ts", ...done() },
  ]);
});

test("a pipe in a package script hides no failure", () => {
  const repo = project({ ...NPM_CART.files, "GOAL.md": goal("`npm test` → exit 0") }).freeze();
  repo.sh("npm pkg set scripts.test='node --test | tee /dev/null'");
  expect(["not-done", "tampered"]).toContain(repo.verify().verdict);
});
