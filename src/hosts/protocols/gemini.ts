import { COMMON_REPLIES, commonFacts, type Protocol, toId } from "./protocol.ts";

export const gemini: Protocol = {
  host: "gemini",
  defaultTimeoutMs: 60_000,
  reasonBytes: 8000,
  recognises: (payload) => payload.hook_event_name === "AfterAgent",
  read: (payload) => ({ ...commonFacts(payload), id: toId(payload.session_id, payload.timestamp) }),
  ...COMMON_REPLIES,
};
