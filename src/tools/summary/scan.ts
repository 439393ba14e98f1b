import type { Output } from "../../run/types.ts";
import type { Route } from "../../shell/types.ts";
import type { Runner } from "../types.ts";
import type { Rule } from "./rules.ts";
import { toSieve } from "./sieve.ts";
import { Tally } from "./tally.ts";

/** The lines that share a prefix. Workspace tools interleave their packages' output, so each is read apart. */
export interface Lane {
  prefix: string;
  tallies: Map<Runner, Tally>;
}

const TASK = String.raw`(?:pre|post)?(?:test|lint|check|type|tsc|spec|unit|e2e|integration|ci|verify|cov|build)[\w:-]{0,40}`;
const NAME = String.raw`[\w@./-]+`;
const LOG_LEVEL = "(?:INFO|WARN|WARNING|ERROR)";
/**
 * pnpm and bun "pkg test: ", turbo "pkg:test: ", lerna "@scope/pkg: ", yarn "[pkg]: ", Task "[a:b] ",
 * compose "web-1  | ".
 */
export const PREFIX = String.raw`${NAME}(?: ${TASK}: |:[a-z][\w:-]{0,40}: | (?<=[-_]\d+ ) *\| )|@${NAME}: |\[(?!${LOG_LEVEL}\])${NAME}(?::[\w:-]{1,80})?\]:? `;

const MAX_LANES = 2000;
/** Below this, trying every line costs less than compiling the sieve. */
const SMALL_PIECE = 16_384;

function apply(rules: Rule[], line: string): void {
  for (const { pattern, handle } of rules) {
    const match = pattern.exec(line);

    if (match) handle(...match.slice(1).map((group) => group ?? ""));
  }
}

/** A search for plain text is many times faster than any pattern, and most output has no runner in it. */
function cuedIn(output: Output, runners: readonly Runner[]): Runner[] {
  const cued = new Set<Runner>();
  for (const piece of output.pieces("both")) {
    for (const runner of runners) {
      if (!cued.has(runner) && runner.reader?.cues.some((cue) => piece.includes(cue))) cued.add(runner);
    }
  }
  return runners.filter((runner) => cued.has(runner));
}

/** Reads the output through the rules of each runner that may be in it. `shared` rules see every lane. */
export function scan(output: Output, candidates: readonly Runner[], shared: Rule[], route: Route): Lane[] {
  const runners = cuedIn(output, candidates);
  if (runners.length + shared.length === 0) return [];
  const clock = { line: 0 };
  const lanes = new Map<string, Lane & { rules: Rule[] }>();
  const prefixed = new RegExp(`^(?:${PREFIX})`);

  function rulesFor(prefix: string): Rule[] {
    const known = lanes.get(prefix);
    if (known || lanes.size >= MAX_LANES) return known?.rules ?? [];
    const tallies = new Map(runners.map((runner) => [runner, new Tally(clock)]));
    const rules = [...tallies].flatMap(([runner, tally]) => runner.reader?.rules(tally, route) ?? []).concat(shared);
    lanes.set(prefix, { prefix, tallies, rules });
    return rules;
  }

  const plain = rulesFor("");

  function readLine(line: string): void {
    clock.line++;
    const prefix = prefixed.exec(line)?.[0];
    const rest = line.slice(prefix?.length);
    const isWanted = prefix !== undefined && plain.some(({ pattern }) => pattern.test(rest));
    if (isWanted) apply(rulesFor(prefix), rest);
    else apply(plain, line);
  }

  const allTallies = (): Tally[] => [...lanes.values()].flatMap(({ tallies }) => [...tallies.values()]);
  let sift: ReturnType<typeof toSieve> | undefined;
  let size = 0;
  for (const stream of ["stdout", "stderr"] as const) {
    for (const piece of output.pieces(stream)) {
      size += piece.length;
      if (size > SMALL_PIECE) sift ??= toSieve(plain, PREFIX);
      for (const line of sift?.(piece) ?? piece.split("\n")) if (line) readLine(line);
    }
    for (const tally of allTallies()) tally.settle();
  }
  for (const tally of allTallies()) tally.end();
  return [...lanes.values()];
}
