import { readFileSync } from "node:fs";
import { parseLock } from "../../src/lock/parse.ts";
import type { Lock } from "../../src/lock/schema.ts";

export const FORMAT_1 = readFileSync(new URL("../fixtures/format-1/project/GOAL.lock.json", import.meta.url), "utf8");

export function opened(text: string): Lock {
  const parsed = parseLock(text);
  if (parsed.kind !== "lock") throw new Error(JSON.stringify(parsed));
  return parsed.lock;
}

export const STAMP = { at: "2026-01-01T00:00:00.000Z", by: "test" };
export const PROPOSAL = { at: STAMP.at, reason: "notes", paths: ["notes.txt"], delta: { fields: {} } };
