import { antigravity } from "./protocols/antigravity.ts";
import { claude } from "./protocols/claude.ts";
import { codex } from "./protocols/codex.ts";
import { copilot } from "./protocols/copilot.ts";
import { cursor } from "./protocols/cursor.ts";
import { gemini } from "./protocols/gemini.ts";
import type { Payload, Protocol, StopFacts } from "./protocols/protocol.ts";

/** One call of a stop hook, and the two ways to answer it. Each answer is the whole of stdout. */
export interface Stop extends StopFacts {
  host: string;
  /** The host's own limit for a hook that sets none. */
  defaultTimeoutMs: number;
  block(reason: string): string;
  /** The message is for the person, on hosts that can show one. */
  allow(message: string | null): string;
}

/** The first match names the host. Several imitate Claude Code's payload, so it comes last. */
const PROTOCOLS: Protocol[] = [cursor, antigravity, gemini, copilot, codex, claude];

/** Some hosts take a block without a reason for leave to stop. */
const DEFAULT_REASON = "The goal is not done. Run `goalcheck verify` to see what is missing.";
const CUT_MARK = "\n[Cut short. Run `goalcheck verify` for the rest.]";

/** Never throws: empty or broken input gets Claude Code's protocol. */
export function readStop(text: string): Stop {
  const payload = parsePayload(text);
  const protocol = PROTOCOLS.find(({ recognises }) => recognises(payload)) ?? claude;
  return {
    ...protocol.read(payload),
    host: protocol.host,
    defaultTimeoutMs: protocol.defaultTimeoutMs,
    block: (reason) => toLines(protocol.block(fit(reason.trim() || DEFAULT_REASON, protocol.reasonBytes))),
    allow: (message) => toLines(protocol.allow(message && fit(message, protocol.reasonBytes))),
  };
}

function parsePayload(text: string): Payload {
  try {
    // Trimming also drops the byte order mark that PowerShell puts in front.
    const value: unknown = JSON.parse(text.trim());
    return typeof value === "object" ? { ...value } : {};
  } catch {
    return {};
  }
}

/** The trip through UTF-8 also replaces half a surrogate pair, which strict JSON parsers refuse. */
function fit(text: string, limit: number): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= limit) return bytes.toString();
  // A streaming decoder holds back a character that the cut has split.
  return new TextDecoder().decode(bytes.subarray(0, limit - CUT_MARK.length), { stream: true }) + CUT_MARK;
}

function toLines(replies: object[]): string {
  return replies.map((reply) => `${JSON.stringify(reply)}\n`).join("");
}
