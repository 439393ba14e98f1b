import { COMMON_REPLIES, commonFacts, type Protocol, toId, transcriptSize } from "./protocol.ts";

export const codex: Protocol = {
  host: "codex",
  defaultTimeoutMs: 600_000,
  reasonBytes: 8000,
  recognises: (payload) => "turn_id" in payload,
  read: (payload) => ({
    ...commonFacts(payload),
    id: toId(payload.session_id, payload.turn_id, transcriptSize(payload.transcript_path)),
  }),
  ...COMMON_REPLIES,
};
