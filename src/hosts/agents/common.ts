import { statSync } from "node:fs";
import type { HookSettings, Occasion, Payload, Protocol, StopFacts } from "./types.ts";

/** Claude Code's replies, which other hosts took over. One more key in a block, and Codex allows the stop. */
export const COMMON_REPLIES: Pick<Protocol, "block" | "allow" | "brief"> = {
  block: (reason) => [{ decision: "block", reason }],
  allow: (message) => [message ? { systemMessage: message } : {}],
  brief: (additionalContext) => [{ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } }],
};

/** The layout of Claude Code's settings, which other hosts took over. */
export const COMMON_SETTINGS: Omit<HookSettings, "file"> = {
  keys: ["hooks", "Stop"],
  startKeys: ["hooks", "SessionStart"],
  isGrouped: true,
  timeout: { key: "timeout", unitMs: 1000 },
  hook: (command) => ({ type: "command", command }),
};

const UNDER_WAY = /^(running|pending|queued|starting|in.progress)$/i;

/** The fields of Claude Code's payload that other hosts took over. */
export function commonFacts(payload: Payload): Omit<StopFacts, "id"> {
  const background = [payload.background_tasks ?? []]
    .flat()
    .map((task): Payload => Object(task))
    .filter(({ status }) => UNDER_WAY.test(toText(status) ?? "running"))
    .map(({ command }) => toText(command));
  return {
    folders: toTexts(payload.cwd),
    session: toText(payload.session_id),
    wasBlocked: payload.stop_hook_active === true,
    occasion: occasionOf(payload) ?? (background.length > 0 ? "wait" : "stop"),
    background,
  };
}

function occasionOf({ hook_event_name, permission_mode }: Payload): Occasion | null {
  if (hook_event_name === "SessionStart") return "start";
  return permission_mode === "plan" ? "plan" : null;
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
