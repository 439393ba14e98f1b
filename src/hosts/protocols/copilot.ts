import { COMMON_REPLIES, commonFacts, type Protocol, toId, toText } from "./protocol.ts";

/** Copilot CLI also runs Claude Code's hooks. Those get the same facts in snake case, with the time as ISO text. */
export const copilot: Protocol = {
  host: "copilot",
  defaultTimeoutMs: 30_000,
  reasonBytes: 8000,
  recognises: (payload) => "stopReason" in payload || "stop_reason" in payload,
  read(payload) {
    const session = toText(payload.sessionId ?? payload.session_id);
    const time = typeof payload.timestamp === "string" ? Date.parse(payload.timestamp) : payload.timestamp;
    return { ...commonFacts(payload), session, id: toId(session, time) };
  },
  block: COMMON_REPLIES.block,
  allow: (message) => (message ? [{ type: "progress", message }, {}] : [{}]),
};
