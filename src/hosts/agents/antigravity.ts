import { COMMON_SETTINGS, toId, toText, toTexts, transcriptSize } from "./common.ts";
import type { AgentHost, Occasion, Payload } from "./types.ts";

const FILE = ".agents/hooks.json";
const ABORTED = /error|cancel|abort|interrupt/i;

export const antigravity: AgentHost = {
  name: "antigravity",
  protocol: {
    defaultTimeoutMs: 30_000,
    recognises: (payload) => "conversationId" in payload || "workspacePaths" in payload,
    read: (payload) => ({
      folders: toTexts(payload.workspacePaths),
      session: toText(payload.conversationId),
      wasBlocked: typeof payload.executionNum === "number" && payload.executionNum > 0,
      id: toId(payload.conversationId, payload.executionNum, transcriptSize(payload.transcriptPath)),
      occasion: occasionOf(payload),
    }),
    // Here "block" would allow the stop.
    block: (reason) => [{ decision: "continue", reason }],
    allow: () => [{}],
    brief: () => [{}],
  },
  settings: { ...COMMON_SETTINGS, file: FILE, keys: ["goalcheck", "Stop"], startKeys: undefined, isGrouped: false },
  offSwitches: [{ files: [FILE], keys: ["goalcheck", "enabled"], isOff: (value) => value === false }],
  skillFolder: ".agents/skills",
  signs: [FILE, ".agent"],
  approval: "Open the repository in Antigravity as a trusted workspace.",
};

function occasionOf({ terminationReason, fullyIdle }: Payload): Occasion {
  if (ABORTED.test(toText(terminationReason) ?? "")) return "abort";
  return fullyIdle === false ? "wait" : "stop";
}
