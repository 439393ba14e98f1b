import { statSync } from "node:fs";

export type Payload = Record<string, unknown>;

/** What a host's payload says about one attempt of its agent to stop. */
export interface StopFacts {
  /** Where the payload says the work is; may be empty. */
  folders: string[];
  session: string | null;
  wasBlocked: boolean;
  /** Equal for two calls about one stop, different for different stops; null when the payload cannot tell. */
  id: string | null;
  /** The person interrupted, or the host failed: never block that. */
  isAborted: boolean;
}

/** How one host talks to its stop hook. */
export interface Protocol {
  host: string;
  /** The host's own limit for a hook that sets none. */
  defaultTimeoutMs: number;
  /** The longest reason that reaches the model whole, in UTF-8 bytes. */
  reasonBytes: number;
  recognises(payload: Payload): boolean;
  read(payload: Payload): StopFacts;
  /** Replies are objects to print, one to a line. */
  block(reason: string): object[];
  allow(message: string | null): object[];
}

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
