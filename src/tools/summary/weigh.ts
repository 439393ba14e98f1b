import { isDeepStrictEqual } from "node:util";
import type { Route } from "../../shell/types.ts";
import { dropsLines } from "../calls.ts";
import type { Counts } from "../results.ts";
import type { Runner } from "../types.ts";
import type { Lane } from "./scan.ts";
import type { Run, Tally } from "./tally.ts";

/** The runs of one runner in one lane that are taken to be real. */
export interface Reading {
  runner: Runner;
  tally: Tally;
  prefix: string;
  runs: Run[];
  isConflicting: boolean;
}

/** Programs that run no tests of their own. */
const PLUMBING = ["echo", "printf", "true", "false", "cd", "rm", "mkdir", "tee", "exit"];

function isBacked({ backing }: Run): boolean {
  return backing === "backed";
}

function isRed(counts: Counts | null): boolean {
  return Boolean(counts?.failed || counts?.errors);
}

function isTests({ runner }: Reading): boolean {
  return runner.kind === "tests";
}

/** What stands between another runner's header and its summary was printed by one of its tests. */
function withoutEnclosed(reading: Reading, all: Reading[]): Reading {
  const spans = all
    .filter((other) => other !== reading && (other.prefix === "" || other.prefix === reading.prefix))
    .flatMap(({ runs }) => runs.filter(({ from, to }) => from < to));
  const runs = reading.runs.filter((run) => !spans.some(({ from, to }) => from < run.to && run.to < to));
  return { ...reading, runs };
}

/** When the command starts nothing but known tools, any other tool's summary was printed by a test. */
function withoutStrangers(readings: Reading[], route: Route, runners: readonly Runner[]): Reading[] {
  const isCalled = ({ runner }: Reading): boolean => route.calls.some(runner.isCalledBy);
  const isKnown = route.calls.every(
    (call) => PLUMBING.includes(call.program) || dropsLines(call) || runners.some((runner) => runner.isCalledBy(call)),
  );
  if (!isKnown || !readings.some((reading) => isTests(reading) && isCalled(reading))) return readings;
  // A runner that was not heard may have spoken in another shape, such as TAP.
  const isAnyUnheard = runners.some(
    (runner) =>
      runner.kind === "tests" &&
      route.calls.some(runner.isCalledBy) &&
      !readings.some((reading) => reading.runner === runner),
  );
  return readings.filter((reading) => isCalled(reading) || (isAnyUnheard && isTests(reading)));
}

/** Decides on summaries that nothing backs. Alone they are believed; beside others they never add to a count. */
function withoutUnbacked(reading: Reading, all: Reading[], route: Route): Reading {
  const { runner, runs, prefix } = reading;
  const neighbours = all.filter((other) => isTests(other) && other.prefix === prefix).flatMap((other) => other.runs);
  const isOnePerCall = runs.length <= route.calls.filter(runner.isCalledBy).length;
  const isFiltered = route.calls.some(dropsLines);
  const isContradicted = !isFiltered && runs.some(({ backing }) => backing === "contradicted");
  if (!isTests(reading) || (!isContradicted && (neighbours.length === 1 || isOnePerCall))) return reading;

  const backed = runs.filter(isBacked);
  const last = backed.at(-1);
  const trailing = runs.slice(last ? runs.indexOf(last) + 1 : 0);
  // After the last backed summary, the unbacked one may be the real one, and the backed one a good imitation.
  const isUnclear = last
    ? trailing.some((run) => backed.length > 1 || !isDeepStrictEqual(run.counts, last.counts))
    : trailing.some((run) => isRed(run.counts)) || !neighbours.some(isBacked);
  return isUnclear ? { ...reading, isConflicting: true } : { ...reading, runs: backed };
}

function heard(readings: Reading[]): Reading[] {
  return readings.filter(({ runs }) => runs.length > 0);
}

/** Tells the summaries that the runners wrote from those that their tests printed. */
export function weigh(lanes: Lane[], route: Route, runners: readonly Runner[]): Reading[] {
  const found = heard(
    lanes.flatMap(({ prefix, tallies }) =>
      [...tallies].map(([runner, tally]) => ({
        runner,
        tally,
        prefix,
        runs: tally.runs,
        isConflicting: tally.isConflicting,
      })),
    ),
  );
  const outermost = heard(found.map((reading) => withoutEnclosed(reading, found)));
  const expected = withoutStrangers(outermost, route, runners);
  return heard(expected.map((reading) => withoutUnbacked(reading, expected, route)));
}
