import { fstatSync, readFileSync, writeSync } from "node:fs";
import { hasNoGoal } from "../app/steps/lock-search.ts";
import { readStop } from "../hosts/stop.ts";
import { findRepository } from "../repo/repository.ts";

/**
 * A hook runs at every stop, mostly in a project with no goal. This is bundled apart, and answers those calls without
 * loading anything else. Any other call goes on to `judge`.
 */
export async function answerIfIdle(args: string[], judge: (payload: string) => void): Promise<void> {
  const payload = readPayload();
  const stop = readStop(payload);
  const isPlainCall = /^verify --hook( --deadline [1-9]\d{0,5})?$/.test(args.join(" "));
  const isIdle = isPlainCall && (await Promise.all([...stop.folders, process.cwd()].map(isWithoutGoal))).every(Boolean);
  if (isIdle) writeSync(1, stop.allow(null));
  else judge(payload);
}

async function isWithoutGoal(folder: string, index: number, folders: string[]): Promise<boolean> {
  try {
    const repository = folders.indexOf(folder) === index ? findRepository(folder) : null;
    return repository === null || (await hasNoGoal(repository, folder));
  } catch {
    return false;
  }
}

function readPayload(): string {
  try {
    // Someone who tries the hook by hand has no payload to give.
    return fstatSync(0).isCharacterDevice() ? "" : readFileSync(0, "utf8");
  } catch {
    return "";
  }
}
