import type { Check } from "../../lock/lock.ts";
import { clausesOf, expectationOf } from "../../policy/criterion.ts";
import type { Evidence } from "../../policy/evidence.ts";
import type { SharedRun } from "../../policy/shards/schema.ts";
import { secretMasker } from "../../run/secrets.ts";
import type { Output } from "../../run/types.ts";
import type { Route } from "../../shell/types.ts";
import { toStoredRun } from "../../state/evidence.ts";

/** Of each stream. Where more would change what a clause says, the collecting job runs the command. */
const MOST_CHARACTERS = 2 ** 20;

/** A run as it can leave this machine: without secrets, and with the end of a long output. Null if that is too little. */
export function toSharedRun({ criteria }: Check, evidence: Evidence): SharedRun | null {
  const mask = secretMasker(process.env);
  const { route, ...stored } = toStoredRun(evidence);
  const shared: SharedRun = {
    ...stored,
    summary: { ...stored.summary, failures: stored.summary.failures.map(mask) },
    stdout: endOf(evidence.output.pieces("stdout"), mask),
    stderr: endOf(evidence.output.pieces("stderr"), mask),
  };
  const holding = (seen: Evidence): string =>
    criteria.flatMap((one) => clausesOf(expectationOf(one), seen).map(({ holds }) => holds)).join();
  return holding(fromSharedRun(shared, route)) === holding(evidence) ? shared : null;
}

export function fromSharedRun({ stdout, stderr, ...stored }: SharedRun, route: Route): Evidence {
  const streams = {
    stdout: [stdout],
    stderr: [stderr],
    both: [stdout, /[^\n]$/.test(stdout) && stderr ? "\n" : "", stderr],
  };
  const output: Output = { pieces: (stream) => streams[stream].filter(Boolean) };
  return { ...stored, route, output, log: null };
}

function endOf(pieces: Iterable<string>, mask: (text: string) => string): string {
  let end = "";
  for (const piece of pieces) end = (end + mask(piece)).slice(-MOST_CHARACTERS);
  return end;
}
