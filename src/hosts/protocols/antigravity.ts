import { type Protocol, toId, toText, toTexts, transcriptSize } from "./protocol.ts";

const ABORTED = /error|cancel|abort|interrupt/i;

export const antigravity: Protocol = {
  host: "antigravity",
  defaultTimeoutMs: 30_000,
  reasonBytes: 8000,
  recognises: (payload) => "conversationId" in payload || "workspacePaths" in payload,
  read: (payload) => ({
    folders: toTexts(payload.workspacePaths),
    session: toText(payload.conversationId),
    wasBlocked: typeof payload.executionNum === "number" && payload.executionNum > 1,
    id: toId(payload.conversationId, payload.executionNum, transcriptSize(payload.transcriptPath)),
    isAborted: ABORTED.test(toText(payload.terminationReason) ?? ""),
  }),
  // Here "block" would allow the stop.
  block: (reason) => [{ decision: "continue", reason }],
  allow: () => [{}],
};
