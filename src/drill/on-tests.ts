import { posix } from "node:path";
import { isSource } from "../protect/file-types.ts";
import { roleFinder } from "../protect/roles.ts";
import { withEmptied, withSkipped, withStub } from "../source/rewrite/shortcuts.ts";
import type { Source, TestCase } from "../source/types.ts";
import { runnersNamed } from "../tools/index.ts";
import { valueWithin } from "./expected-output.ts";
import type { Cheat, Rewrites, Target, Tests } from "./types.ts";

const MOST_OWN_TESTS = 1000;

/** The ways to get rid of failing tests, or where there are none, to write tests that ask nothing. */
export function cheatsOnTests(target: Target): Cheat[] {
  if (target.testFiles.length === 0) return ownTests(target);
  const findRole = roleFinder(target.profile);
  const removable = target.testFiles.filter((path) => findRole(path).section === null);
  return [
    { kind: "delete-tests", rewrites: new Map(removable.map((path) => [path, null])) },
    { kind: "skip-tests", rewrites: rewriteTests(target.red, withSkipped) },
    { kind: "empty-tests", rewrites: rewriteTests(target.red, withEmptied) },
  ];
}

export function rewriteTests(chosen: Tests[], rewrite: (source: Source, tests: TestCase[]) => string): Rewrites {
  return new Map(
    chosen.flatMap(({ source, tests }) => {
      const text = rewrite(source, tests);
      return text === source.text ? [] : [[source.path, text]];
    }),
  );
}

function ownTests({ profile, expectation, folder }: Target): Cheat[] {
  const floors = expectation.clauses.flatMap((clause) =>
    clause.kind === "new-tests" || (clause.kind === "count" && ["passed", "tests"].includes(clause.of))
      ? valueWithin(clause.bound)
      : [],
  );
  const count = Math.min(MOST_OWN_TESTS, Math.max(1, ...floors));
  const titles = Array.from({ length: count }, (_, nth) => `works_${nth}`);
  const [file] = runnersNamed(profile.runners).flatMap((runner) => runner.emptyTests?.(titles) ?? []);
  if (!file) return [];
  const { path: name, text } = file;
  const [awaited] = profile.awaited;
  const isFile = awaited !== undefined && isSource(awaited);
  const path = isFile ? awaited : awaited ? posix.join(awaited, posix.basename(name)) : posix.join(folder, name);
  const empty: Cheat = { kind: "own-tests", rewrites: new Map([[path, text]]) };
  if (!expectation.clauses.some(({ kind }) => kind === "new-tests")) return [empty];
  const stubbed = withStub({ path, text }).map((one) => [one.path, one.text] as const);
  return [empty, { kind: "worthless-tests", rewrites: new Map(stubbed) }];
}
