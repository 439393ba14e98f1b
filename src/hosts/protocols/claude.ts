import { COMMON_REPLIES, commonFacts, type Protocol, toId, transcriptSize } from "./protocol.ts";

export const claude: Protocol = {
  host: "claude",
  defaultTimeoutMs: 600_000,
  reasonBytes: 8000,
  recognises: (payload) => payload.hook_event_name === "Stop",
  read: (payload) => ({
    ...commonFacts(payload),
    id: toId(payload.session_id, payload.prompt_id, transcriptSize(payload.transcript_path)),
  }),
  ...COMMON_REPLIES,
};
