import { type Protocol, toId, toText, toTexts } from "./protocol.ts";

export const cursor: Protocol = {
  host: "cursor",
  // Cursor documents no figure, so this is the shortest of any host.
  defaultTimeoutMs: 30_000,
  reasonBytes: 8000,
  recognises: (payload) => "cursor_version" in payload || "conversation_id" in payload,
  read: (payload) => ({
    folders: toTexts(payload.workspace_roots),
    session: toText(payload.conversation_id),
    wasBlocked: typeof payload.loop_count === "number" && payload.loop_count > 0,
    id: toId(payload.conversation_id, payload.generation_id, payload.loop_count),
    isAborted: payload.status === "aborted" || payload.status === "error",
  }),
  block: (reason) => [{ followup_message: reason }],
  allow: () => [{}],
};
