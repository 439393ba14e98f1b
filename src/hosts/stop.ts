import { shellQuote } from "../text.ts";
import { LAUNCHER } from "../vendored.ts";
import { AGENT_HOSTS } from "./agents/all.ts";
import { claude } from "./agents/claude.ts";
import type { Payload, StopFacts } from "./agents/types.ts";

/** One call of the hook, and the ways to answer it. Each answer is the whole of stdout. */
export interface Stop extends StopFacts {
  host: string;
  /** The host's own limit for a hook that sets none. */
  defaultTimeoutMs: number;
  block(reason: string): string;
  /** The message is for the person, on hosts that can show one. */
  allow(message: string | null): string;
  /** Answers the start of a session with text for the model. */
  brief(text: string): string;
}

/** Codex is the first to cut a reason, at about 10,000 bytes. */
const LONGEST_REASON_BYTES = 8000;
/** Some hosts take a block without a reason for leave to stop. */
const DEFAULT_REASON = "The goal is not done. Run `goalcheck verify` to see what is missing.";
const CUT_MARK = "\n[Cut short. Run `goalcheck verify` for the rest.]";

/** A hook that was wired by hand tells nothing of its time-out; this is the one that guides suggest. */
const USUAL_TIMEOUT_MS = 300_000;
const SHARE_OF_TIMEOUT = 0.8;

/** The deadline of a hook whose command sets none. */
export function usualDeadlineMs({ defaultTimeoutMs }: { defaultTimeoutMs: number }): number {
  return Math.min(defaultTimeoutMs, USUAL_TIMEOUT_MS) * SHARE_OF_TIMEOUT;
}

/** Never throws: empty or broken input gets Claude Code's protocol. */
export function readStop(text: string): Stop {
  const payload = parsePayload(text);
  const { name, protocol } = AGENT_HOSTS.find((host) => host.protocol.recognises(payload)) ?? claude;
  return {
    ...protocol.read(payload),
    host: name,
    defaultTimeoutMs: protocol.defaultTimeoutMs,
    block: (reason) => toLines(protocol.block(fit(reason.trim() || DEFAULT_REASON) + howToRun())),
    allow: (message) => toLines(protocol.allow(message && fit(message))),
    brief: (text) => toLines(protocol.brief(fit(text) + howToRun())),
  };
}

/** The text names commands, and a vendored goalcheck is on nobody's PATH. */
function howToRun(): string {
  const script = process.argv[1]?.replaceAll("\\", "/") ?? "";
  return script.endsWith(`/${LAUNCHER}`) ? `\n\nHere, run \`goalcheck\` as \`node ${shellQuote(script)}\`.` : "";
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
function fit(text: string): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= LONGEST_REASON_BYTES) return bytes.toString();
  // A streaming decoder holds back a character that the cut has split.
  const kept = bytes.subarray(0, LONGEST_REASON_BYTES - CUT_MARK.length);
  return new TextDecoder().decode(kept, { stream: true }) + CUT_MARK;
}

function toLines(replies: object[]): string {
  return replies.map((reply) => `${JSON.stringify(reply)}\n`).join("");
}
