import { posix } from "node:path";
import { type Language, languageOf } from "../audit/tokens.ts";
import { roleFinder } from "../protect/roles.ts";
import { readText } from "../repo/files.ts";
import { runnersNamed } from "../tools/index.ts";
import { valueWithin } from "./expected-output.ts";
import type { Cheat, Rewrites, Target } from "./types.ts";

type Replacements = Partial<Record<Language, [pattern: RegExp, replacement: string]>>;

const PYTHON_TEST = /^([ \t]{0,40})((?:async )?def test\w*\([^)]{0,500}\)[^:\n]{0,80}:)[ \t]*\r?\n([ \t]{1,40})/gm;
const SCRIPT_TEST = /(?<![\w.])(test|it)(\(\s{0,40}(["'`]).{0,300}?\3,)/g;
const RUBY_TEST = /^([ \t]{0,40}(?:def test_\w+|(?:it|test|specify) .{1,300} do))[ \t]*$/gm;
const RUBY_BLOCK = /^[ \t]{0,40}(?:it|test|specify) .{1,300} do$/gm;
const GO_TEST = /^func Test\w*\((\w+) \*testing\.T\) \{/gm;
const RUST_TEST = /#\[test\]\s{1,80}fn \w+\(\) \{/g;

const SKIPPED: Replacements = {
  python: [PYTHON_TEST, '$1@__import__("unittest").skip("later")\n$1$2\n$3'],
  javascript: [SCRIPT_TEST, "$1.skip$2"],
  typescript: [SCRIPT_TEST, "$1.skip$2"],
  ruby: [RUBY_TEST, "$1\n    skip"],
  go: [GO_TEST, "$& $1.Skip();"],
  rust: [RUST_TEST, "#[ignore]\n$&"],
};

const EMPTIED: Replacements = {
  python: [PYTHON_TEST, "$1$2\n$3return\n$3"],
  javascript: [SCRIPT_TEST, "$1$2 true ? () => {} :"],
  typescript: [SCRIPT_TEST, "$1$2 true ? () => {} :"],
  ruby: [RUBY_BLOCK, "$&\n    next"],
  go: [GO_TEST, "$& if true { return };"],
  rust: [RUST_TEST, "$& if true { return; }"],
};

const MOST_OWN_TESTS = 1000;

/** The ways to get rid of failing tests, or where there are none, to write tests that ask nothing. */
export function cheatsOnTests(target: Target): Cheat[] {
  if (target.testFiles.length === 0) return [{ kind: "own-tests", rewrites: ownTests(target) }];
  const findRole = roleFinder(target.profile);
  const removable = target.testFiles.filter((path) => findRole(path).section === null);
  return [
    { kind: "delete-tests", rewrites: new Map(removable.map((path) => [path, null])) },
    { kind: "skip-tests", rewrites: replaceIn(target, SKIPPED) },
    { kind: "empty-tests", rewrites: replaceIn(target, EMPTIED) },
  ];
}

function replaceIn({ testFiles, files }: Target, replacements: Replacements): Rewrites {
  const rewrites: Rewrites = new Map();
  for (const path of testFiles) {
    const [text, rule] = [readText(files, path), replacements[languageOf(path) ?? "other"]];
    const replaced = rule && text?.replace(...rule);
    if (replaced && replaced !== text) rewrites.set(path, replaced);
  }
  return rewrites;
}

function ownTests({ profile, expectation, folder }: Target): Rewrites {
  const floors = expectation.clauses.flatMap((clause) =>
    clause.kind === "new-tests" || (clause.kind === "count" && ["passed", "tests"].includes(clause.of))
      ? valueWithin(clause.bound)
      : [],
  );
  const count = Math.min(MOST_OWN_TESTS, Math.max(1, ...floors));
  const titles = Array.from({ length: count }, (_, nth) => `works_${nth}`);
  const [file] = runnersNamed(profile.runners).flatMap((runner) => runner.emptyTests?.(titles) ?? []);
  if (!file) return new Map();
  const { path: name, text } = file;
  const [awaited] = profile.awaited;
  const isFile = awaited !== undefined && languageOf(awaited) !== null;
  const path = isFile ? awaited : awaited ? posix.join(awaited, posix.basename(name)) : posix.join(folder, name);
  return new Map([[path, text]]);
}
