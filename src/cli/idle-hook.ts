import { fstatSync, readSync, writeSync } from "node:fs";
import { hasNoGoal } from "../app/goals/lock-search.ts";
import { readStop } from "../hosts/stop.ts";
import { openRepository, withEnclosingRoots } from "../repo/repository.ts";
import { parseJson } from "../text.ts";

/**
 * A hook runs at every stop, mostly in a project with no goal. This is bundled apart, and answers those calls without
 * loading anything else. Any other call goes on to `judge`.
 */
export async function answerIfIdle(args: string[], judge: (payload: string) => void): Promise<void> {
  const payload = readPayload();
  const stop = readStop(payload);
  const isPlainCall = /^verify --hook( --deadline [1-9]\d{0,5})?$/.test(args.join(" ")) && !process.env.GOALCHECK_GOAL;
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
    if (fstatSync(0).isCharacterDevice()) return "";
    const chunk = Buffer.allocUnsafe(2 ** 16);
    let payload = Buffer.alloc(0);
    // A caller may leave the pipe open after the payload.
    while (!isWhole(payload)) {
      const length = readSync(0, chunk);
      if (length === 0) break;
      payload = Buffer.concat([payload, chunk.subarray(0, length)]);
    }
    return payload.toString();
  } catch {
    return "";
  }
}

function isWhole(payload: Buffer): boolean {
  return payload.subarray(-3).includes("}") && parseJson(payload.toString()) !== undefined;
}
