import { expect, test } from "vitest";
import { CART, frozenSample } from "../support/samples.ts";
import { expectNoStackTrace, FIX_AND_EDIT, startJob, tracelessly } from "./support.ts";

/** Holds each run until all eight are in their criterion. */
const MEET = `#!/bin/sh
[ -n "$MEET" ] || exit 0
mkdir -p "$MEET"; touch "$MEET/$RUN"
until [ "$(ls "$MEET" | wc -l)" -ge 8 ]; do sleep 0.05; done
`;
const meeting = ({ criterion }) => ({
  criterion: criterion.replace("`", "`./meet.sh && "),
  files: { "meet.sh": MEET },
});

async function eightAtOnce(repo, command) {
  const start = (_, run) => startJob(repo, [command, "--json"], { env: { MEET: `${repo.home}/meet`, RUN: `${run}` } });
  const results = await tracelessly(repo, () => Promise.all(Array.from({ length: 8 }, start).map((job) => job.ended)));
  results.forEach(expectNoStackTrace);
  return results.map(({ stdout }) => JSON.parse(stdout));
}

test("eight verifies at once, with no state yet, each give the verdict and have their own log", async () => {
  const repo = frozenSample(CART, meeting(CART));
  repo.sh(`${FIX_AND_EDIT}; rm -r ../state`);
  const verdicts = await eightAtOnce(repo, "verify");
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(Array(8).fill("done"));
  expect(verdicts.flatMap(({ findings }) => findings).filter(({ kind }) => kind !== "guarded-changed")).toEqual([]);
  expect(new Set(verdicts.map(({ criteria }) => criteria[0].log)).size).toBe(8);
});
