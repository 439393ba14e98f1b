import { basename } from "node:path";
import { expect, test } from "vitest";
import { CART, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { expectNoStackTrace, FIX_AND_EDIT, LOCK, startJob, stateFiles, tracelessly } from "./support.ts";

/** Fails when two runs are in their criterion at once. */
const MEET = `#!/bin/sh
[ -n "$MEET" ] || exit 0
mkdir "$MEET" && sleep 0.2 && rmdir "$MEET"
`;
const meeting = ({ criterion }) => ({
  criterion: criterion.replace("`", "`./meet.sh && "),
  files: { "meet.sh": MEET },
});

async function eightAtOnce(repo, command) {
  const start = () => startJob(repo, [command, "--json"], { env: { MEET: `${repo.home}/meet` } });
  const results = await tracelessly(repo, () => Promise.all(Array.from({ length: 8 }, start).map((job) => job.ended)));
  results.forEach(expectNoStackTrace);
  return results.map(({ stdout }) => JSON.parse(stdout));
}

test("eight verifies at once, with no state yet, take turns, and each has its own log", async () => {
  const repo = frozenSample(CART, meeting(CART));
  repo.sh(`${FIX_AND_EDIT}; rm -r ../state`);
  const verdicts = await eightAtOnce(repo, "verify");
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(Array(8).fill("done"));
  expect(verdicts.flatMap(({ findings }) => findings).filter(({ kind }) => kind !== "guarded-changed")).toEqual([]);
  expect(new Set(verdicts.map(({ criteria }) => criteria[0].log)).size).toBe(8);
});

test("of eight freezes at once, one wins and is sealed", async () => {
  const repo = sampleProject(MENU, meeting(MENU));
  const winners = (await eightAtOnce(repo, "freeze")).filter(({ frozen }) => frozen);
  expect(winners).toHaveLength(1);
  const seals = stateFiles(repo).filter((path) => path.includes("/seals/"));
  expect(seals.map((path) => basename(path, ".json"))).toEqual([JSON.parse(repo.read(LOCK)).id]);
  repo.sh(MENU.fix);
  expect(repo.verify()).toMatchObject({ verdict: "done", goals: [{ lockDigest: winners[0].lockDigest }] });
});
