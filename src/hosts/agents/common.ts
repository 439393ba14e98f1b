import { statSync } from "node:fs";
import type { Payload, Protocol, StopFacts } from "./types.ts";

/** Claude Code's replies, which other hosts took over. One more key in a block, and Codex allows the stop. */
export const COMMON_REPLIES: Pick<Protocol, "block" | "allow"> = {
  block: (reason) => [{ decision: "block", reason }],
  allow: (message) => [message ? { systemMessage: message } : {}],
};

/** The fields of Claude Code's payload that other hosts took over. */
export function commonFacts(payload: Payload): Omit<StopFacts, "id"> {
  return {
    folders: toTexts(payload.cwd),
    session: toText(payload.session_id),
    wasBlocked: payload.stop_hook_active === true,
    isAborted: false,
  };
}

export function toText(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

export function toTexts(value: unknown): string[] {
  return [value].flat().flatMap((item) => toText(item) ?? []);
}

/** Null unless every part is known. */
export function toId(...parts: unknown[]): string | null {
  return parts.every((part) => toText(part) !== null || Number.isFinite(part)) ? parts.join("/") : null;
}

/** An agent that repeats itself gets the same payload sent for each stop. Only its transcript has grown. */
export function transcriptSize(path: unknown): number | null {
  try {
    return (typeof path === "string" && statSync(path).size) || null;
  } catch {
    return null;
  }
}

export function commandHook(command: string, timeout: number): Record<string, unknown> {
  return { type: "command", command, timeout };
}
