import { expect, test } from "vitest";
import { diskFiles } from "../../src/repo/disk-files.ts";
import { readText } from "../../src/repo/files.ts";
import { RUNNERS } from "../../src/tools/index.ts";

/** Where a tool's name may stand outside src/tools, and why. A new runner needs no change in any of them. */
const EXCEPTIONS = {
  "what tests look like in a language's source": [
    "src/source/",
    "src/protect/mixed/",
    "src/protect/conventions.ts",
    "src/protect/support.ts",
    "src/drill/on-tests.ts",
  ],
  "the words by which prose names a command": ["src/goal/criteria/"],
  "the folders in which a toolchain keeps its builds": ["src/repo/copy/"],
  "the packages that a new CI workflow installs": ["src/hosts/workflow/stacks.ts"],
  "the words by which a goal shows that testing is its subject": ["src/policy/suspicions/conduct.ts"],
  "an example goal": ["src/hosts/entries/skill.ts"],
};
/** These are also a language, a runtime or a plain word. */
const AMBIGUOUS = ["go", "node", "bun", "tap", "standard", "black", "swift", "dart"];
const COMMENT = /^\s*(?:\/\/|\/?\*).*/gm;

test("only src/tools names a runner or a linter", () => {
  const names = RUNNERS.map(({ name }) => name).filter((name) => !AMBIGUOUS.includes(name));
  const named = new RegExp(`(?<![a-z])(?:${names.join("|")})(?![a-z])`);
  const allowed = ["src/tools/", ...Object.values(EXCEPTIONS).flat()];
  const files = diskFiles(`${import.meta.dirname}/../..`);
  const paths = files.glob(["src/**/*.ts"]).filter((path) => !allowed.some((start) => path.startsWith(start)));
  const found = paths.flatMap((path) => {
    const name = named.exec(readText(files, path)?.replace(COMMENT, "") ?? "")?.[0];
    return name ? [`${path} names ${name}`] : [];
  });
  expect(paths.length).toBeGreaterThan(100);
  expect(found).toEqual([]);
});
