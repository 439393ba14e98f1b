import { fstatSync, readFileSync, writeSync } from "node:fs";
import { hasNoGoal } from "../app/goals/lock-search.ts";
import { readStop } from "../hosts/stop.ts";
import { openRepository, withEnclosingRoots } from "../repo/repository.ts";

/**
 * A hook runs at every stop, mostly in a project with no goal. This is bundled apart, and answers those calls without
 * loading anything else. Any other call goes on to `judge`.
 */
export async function answerIfIdle(args: string[], judge: (payload: string) => void): Promise<void> {
  const payload = readPayload();
  const stop = readStop(payload);
  const isPlainCall = /^verify --hook( --deadline [1-9]\d{0,5})?$/.test(args.join(" "));
  if (isPlainCall && (await areWithoutGoals([...stop.folders, process.cwd()]))) writeSync(1, stop.allow(null));
  else judge(payload);
}

async function areWithoutGoals(folders: string[]): Promise<boolean> {
  try {
    const all = [...new Set(folders.flatMap(withEnclosingRoots))];
    return (await Promise.all(all.map((folder) => hasNoGoal(openRepository(folder), folder)))).every(Boolean);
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
