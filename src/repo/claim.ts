import { rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { isRunning } from "./machine.ts";
import { isTemporary } from "./paths.ts";
import { listFolder } from "./read.ts";
import { draftOf, writerOf } from "./write.ts";

const LONGEST_PAUSE_MS = 100;
/** A claim that outlasts this was left by a run that died, and whose process id is now another's. */
const LONGEST_CLAIM_MS = 120_000;

let claimsMade = 0;

/** Runs that claim one file take turns. The claim lies beside the file, so that a run in a sandbox sees it too. */
export async function claimFile(file: string, signal?: AbortSignal): Promise<{ release(): void }> {
  const folder = dirname(file);
  const own = draftOf(`${file}.claim-${claimsMade++}`);
  const isRival = (name: string): boolean =>
    name.startsWith(`.${basename(file)}.claim-`) &&
    name !== basename(own) &&
    isTemporary(name) &&
    isHeld(join(folder, name));

  // Whoever sees another's claim steps back for a moment, so two never both go on.
  for (;;) {
    writeFileSync(own, "");
    if (!listFolder(folder).some(isRival)) return { release: () => rmSync(own, { force: true }) };
    rmSync(own, { force: true });
    await pause(Math.random() * LONGEST_PAUSE_MS);
    signal?.throwIfAborted();
  }
}

function isHeld(claim: string): boolean {
  const madeAtMs = statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return isRunning(writerOf(claim)) && Date.now() - madeAtMs < LONGEST_CLAIM_MS;
}
