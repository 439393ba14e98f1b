import { type MakeStatement, type Rule, readMakefile, stemOf } from "../../../tools/tasks/make/read.ts";
import { BuildWords } from "./build-words.ts";

/** One version of a makefile. */
export interface Side {
  text: string;
  statements: MakeStatement[];
  rules: Rule[];
  words: BuildWords;
  /** The rules, plain or by pattern, that have one of the names as a target. */
  rulesMaking(names: string[]): Rule[];
}

export interface Sides {
  frozen: Side;
  current: Side;
}

export function readSide(text: string): Side {
  const statements = readMakefile(text);
  const rules = statements.filter((statement) => statement.kind === "rule");
  const words = new BuildWords(statements);
  const byTarget = new Map<string, Rule[]>();
  for (const rule of rules) {
    for (const target of words.expand(rule.targets)) byTarget.set(target, [...(byTarget.get(target) ?? []), rule]);
  }
  const patterns = [...byTarget.keys()].filter((target) => target.includes("%"));
  const targetsOf = (name: string): string[] => [name, ...patterns.filter((pattern) => stemOf(pattern, name))];
  const rulesMaking = (names: string[]): Rule[] => [
    ...new Set(names.flatMap(targetsOf).flatMap((target) => byTarget.get(target) ?? [])),
  ];
  return { text, statements, rules, words, rulesMaking };
}
